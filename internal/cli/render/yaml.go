package render

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// YAML returns content in kubectl's layout, such that kubectl reads back the
// same value. kubectl's own library would not do: it rounds large integers,
// and leaves the key "<<" unquoted, which makes a merge of it. Its successor
// can quote it, but needs several hundred bytes of memory for each value.
func YAML(content map[string]any) ([]byte, error) {
	var p yamlPrinter
	p.value(content, "", false)
	return p.out, p.err
}

type yamlPrinter struct {
	out []byte
	err error
}

func (p *yamlPrinter) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

// value prints a value to the end of its last line. A list or a mapping
// stands at indent, and starts on a new line if it comes after a key.
func (p *yamlPrinter) value(value any, indent string, afterKey bool) {
	fields, _ := value.(map[string]any)
	items, _ := value.([]any)
	if len(fields)+len(items) == 0 || len(indent) > 2*maxIndented {
		if afterKey {
			p.write(" ")
		}
		if text, _ := value.(string); fitsBlock(text, indent) {
			p.block(text, indent)
		} else {
			p.inline(value, false)
			p.write("\n")
		}
		return
	}
	lead := ""
	if afterKey {
		if len(items) > 0 {
			indent = indent[2:] // the dashes stand under the key
		}
		lead = "\n" + indent
	}
	inner := indent + "  "
	for _, item := range items {
		p.write(lead, "- ")
		p.value(item, inner, false)
		lead = indent
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		p.write(lead)
		p.key(quote(name, false), "\n"+indent)
		p.value(fields[name], inner, true)
		lead = indent
	}
}

// key prints a key and its colon. YAML needs a "?" before a very long key.
func (p *yamlPrinter) key(text, separator string) {
	if len(text) > 1000 {
		p.write("? ", text, separator, ":")
	} else {
		p.write(text, ":")
	}
}

// inline prints a value on one line.
func (p *yamlPrinter) inline(value any, inFlow bool) {
	switch value := value.(type) {
	case string:
		p.write(quote(value, inFlow))
	case map[string]any:
		p.write("{")
		for i, name := range slices.Sorted(maps.Keys(value)) {
			p.write(", "[:2*min(i, 1)])
			p.key(quote(name, true), " ")
			p.write(" ")
			p.inline(value[name], true)
		}
		p.write("}")
	case []any:
		p.write("[")
		for i, item := range value {
			p.write(", "[:2*min(i, 1)])
			p.inline(item, true)
		}
		p.write("]")
	default: // YAML reads null, booleans and numbers as JSON spells them
		data, err := json.Marshal(value)
		if p.out = append(p.out, data...); err != nil {
			p.err = err
		}
	}
}

// fitsBlock reports whether text has several lines, and can stand under "|" as it
// is, without the indentation taking many times the room of the text.
func fitsBlock(text, indent string) bool {
	breaks := strings.Count(text, "\n")
	return breaks > 0 && breaks*len(indent) <= 4*len(text) && text[0] > ' ' && !strings.HasSuffix(text, "\n\n") &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !strconv.IsPrint(r) })
}

func (p *yamlPrinter) block(text, indent string) {
	text, endsLine := strings.CutSuffix(text, "\n")
	if p.write("|"); !endsLine {
		p.write("-")
	}
	for line := range strings.SplitSeq(text, "\n") {
		if p.write("\n"); line != "" {
			p.write(indent, line)
		}
	}
	p.write("\n")
}

// typedElsewhere matches the dates and the base 60 numbers that kubectl reads
// as strings and other YAML 1.1 tools do not, and the two special keys.
var typedElsewhere = regexp.MustCompile(`^(?:\d{4}-\d\d?-\d\d?(?:$|[Tt ])|[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$|<<$|=$)`)

// quote spells a string on one line, in quotes if YAML would read it as anything else.
func quote(text string, inFlow bool) string {
	_, isString := (&manifest.Node{Text: text}).Scalar().(string)
	switch {
	case !isString || inFlow || text[0] <= '=' && typedElsewhere.MatchString(text),
		strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		return strconv.Quote(text) // YAML has all of Go's escapes
	case strings.IndexByte(" ?:,[]{}#&*!|>'\"%@`", text[0]) >= 0,
		text == "-", strings.HasPrefix(text, "- "), strings.HasPrefix(text, "---"), strings.HasPrefix(text, "..."),
		strings.HasSuffix(text, " "), strings.HasSuffix(text, ":"), strings.Contains(text, ": "), strings.Contains(text, " #"):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return text
}
