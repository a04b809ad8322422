package manifest

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v2"
)

// explain turns the library's syntax error into one with a position and, for
// the usual mistakes, the cause.
func (d *Document) explain(err error) *Problem {
	if strings.Contains(err.Error(), "exceeded max depth") {
		return tooDeep(d.Start)
	}
	if strings.Contains(d.Text, "\x00") {
		return problemf(d.Start.after(d.Text[:strings.IndexByte(d.Text, 0)]), RuleEncoding,
			"the file has NUL bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark; save it as UTF-8")
	}
	if i := strings.IndexFunc(d.Text, isControl); i >= 0 {
		return problemf(d.Start.after(d.Text[:i]), RuleSyntax, "YAML does not allow the control character %U", []rune(d.Text[i:min(i+3, len(d.Text))])[0])
	}
	// kubectl's parser names the line where the problem is; the newer one, the
	// line where the enclosing block starts.
	if older := kubectlSyntax(d.Text); older != nil {
		err = older
	}
	line, message := d.splitError(err)
	if template := d.templateProblem(line); template != nil {
		return template
	}
	if d.notJSON != nil {
		return d.notJSON
	}

	text := d.Line(line)
	content := strings.TrimLeft(text, " \t")
	indent := text[:len(text)-len(content)]
	at := Position{line, int32(len(indent)) + 1}
	if tab := strings.IndexByte(indent, '\t'); tab >= 0 {
		return problemf(Position{line, int32(tab) + 1}, RuleSyntax, "this line is indented with a tab; YAML allows only spaces")
	}
	if strings.HasPrefix(d.Text, "%") {
		return problemf(d.Start, RuleSyntax, "kubectl cannot read a YAML directive; remove this line")
	}
	if strings.HasPrefix(d.Text, "//") || strings.HasPrefix(d.Text, "/*") {
		return problemf(d.Start, RuleSyntax, "JSON allows no comments, and those of YAML start with #")
	}
	if strings.HasPrefix(content, "```") {
		return problemf(at, RuleSyntax, "this line is a Markdown code fence; remove it")
	}
	for _, near := range []int32{line, line - 1} { // the parser may stumble only on the next line
		if before, _, ok := strings.Cut(d.Line(near), "\u00A0"); ok && (strings.Trim(before, " -") == "" || strings.HasSuffix(before, ":")) {
			return problemf(Position{near, 1}.after(before), RuleSyntax, "this is a no-break space (U+00A0); YAML needs an ordinary space here")
		}
	}
	return problemf(at, RuleSyntax, "invalid YAML: %s%s", message, advice(message))
}

func isControl(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7F && r < 0xA0 && r != 0x85
}

// kubectlSyntax returns the syntax error that kubectl's parser finds, if any.
func kubectlSyntax(text string) error { return yaml.Unmarshal([]byte(text), &anyYAML{}) }

// anyYAML takes any value and keeps nothing.
type anyYAML struct{}

func (*anyYAML) UnmarshalYAML(func(any) error) error { return nil }

// splitError returns the line of the file and the message in a library error.
func (d *Document) splitError(err error) (line int32, message string) {
	_, message, _ = strings.Cut(err.Error(), "yaml: ")
	number := 1
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		digits, text, _ := strings.Cut(rest, ": ")
		number, _ = strconv.Atoi(digits)
		if message = text; countsFromZero(message) {
			number++
		}
	} else if rest, ok := strings.CutPrefix(message, "unknown anchor '"); ok {
		name, _, _ := strings.Cut(rest, "'")
		before, _, _ := strings.Cut(d.Text, "*"+name)
		number += strings.Count(before, "\n")
		message = "unknown anchor" // its name may be a password that starts with *
	}
	number = min(number, strings.Count(strings.TrimRight(d.Text, " \n"), "\n")+1)
	line = d.Start.Line + int32(number) - 1
	if message == "could not find expected ':'" { // noticed only at the next token
		for before := line - 1; before >= d.Start.Line && strings.Contains(d.Line(line), ":"); before-- {
			if text := strings.TrimSpace(d.Line(before)); text != "" && text[0] != '#' {
				return before, message
			}
		}
	}
	return line, message
}

// countsFromZero recognises the errors of the library's parser, whose lines
// start at 0 where those of its scanner start at 1.
func countsFromZero(message string) bool {
	expected, ok := strings.CutPrefix(message, "did not find expected ")
	return ok && (expected == "key" || expected == "node content" || expected[0] == '<' || strings.HasPrefix(expected, "'-'") || strings.HasPrefix(expected, "','"))
}

func advice(message string) string {
	switch {
	case strings.HasPrefix(message, "mapping values are not allowed"):
		return `; check the indentation, and quote a value that has ": " in it`
	case message == "did not find expected key", strings.HasSuffix(message, "'-' indicator"):
		return "; check the indentation and the quotes"
	case message == "could not find expected ':'":
		return "; a key needs a colon and a space after it"
	case strings.HasSuffix(message, "cannot start any token"):
		return "; quote a value that starts with @, ` or %, and use spaces, not tabs"
	case strings.HasSuffix(message, "end of stream"):
		return "; a quote above is never closed"
	case strings.HasPrefix(message, "unknown anchor"):
		return "; an anchor must come first, in the same document, and a value that starts with * needs quotes"
	}
	return ""
}
