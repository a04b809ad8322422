package manifest

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Document is the text of one YAML document or JSON value in a stream. It is
// not safe for concurrent use.
type Document struct {
	// Text is UTF-8 unless the file is broken. In YAML, each line ends in "\n".
	Text string
	// Start is where Text starts in the file.
	Start Position

	isJSON bool
	// marked says that a byte order mark promises UTF-8, so kubectl repairs nothing.
	marked bool
	// notJSON says why text that starts like JSON is read as YAML.
	notJSON *Problem
	lines   []string
}

// Parse returns the document's tree, which is nil for an empty document.
func (d *Document) Parse() (root *Node, warnings []*Problem, failure *Problem) {
	if !utf8.ValidString(d.Text) {
		problem := d.repairEncoding()
		if d.marked && !d.isJSON {
			return nil, nil, problem
		}
		problem.Message += ", or kubectl sends U+FFFD in its place"
		warnings = append(warnings, problem)
	}
	if d.isJSON {
		root, failure = parseJSON(d)
		return root, warnings, failure
	}
	root, failure, ok := parseFast(d)
	if ok {
		return root, warnings, failure
	}
	root, ignored, failure := parseFull(d)
	if ignored != nil {
		warnings = append(warnings, ignored)
	}
	return root, warnings, failure
}

// repairEncoding replaces what is not UTF-8, as kubectl does without a word.
func (d *Document) repairEncoding() *Problem {
	valid := 0
	for {
		r, size := utf8.DecodeRuneInString(d.Text[valid:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		valid += size
	}
	warning := problemf(d.Start.after(d.Text[:valid]), RuleEncoding,
		"byte 0x%02X is not UTF-8; save the file as UTF-8", d.Text[valid])
	d.Text, _ = unicode.UTF8.NewDecoder().String(d.Text) // it replaces, and never fails
	return warning
}

// Line returns the document's part of a line of the file, without its ending.
func (d *Document) Line(number int32) string {
	if d.lines == nil {
		d.lines = strings.Split(d.Text, "\n")
		d.lines[0] = strings.Repeat(" ", int(min(d.Start.Column-1, maxPadding))) + d.lines[0]
	}
	i := int(number - d.Start.Line)
	if i < 0 || i >= len(d.lines) || i == 0 && d.Start.Column-1 > maxPadding {
		return ""
	}
	return strings.TrimSuffix(d.lines[i], "\r")
}

// maxPadding is how far into a line a JSON value may start and still be shown.
const maxPadding = 200

// Template returns the template that "helm template" names in a comment at the
// top of the document, or "".
func (d *Document) Template() string {
	for line := range strings.Lines(d.Text) {
		if name, ok := strings.CutPrefix(line, "# Source: "); ok {
			return strings.TrimSpace(name)
		}
		if line[0] != '#' && line[0] != '\n' && !strings.HasPrefix(line, "---") {
			break
		}
	}
	return ""
}

// after returns the position that follows text, if text starts at p.
func (p Position) after(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p = Position{p.Line + int32(strings.Count(text, "\n")), 1}
		text = text[last+1:]
	}
	p.Column += int32(utf8.RuneCountInString(text))
	return p
}
