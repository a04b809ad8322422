package manifest

import (
	"strings"
	"unicode/utf8"
)

// templateProblem reports whether a document that is not YAML is a template
// yet to be rendered: it has an action where YAML expects a key or a value, or
// on the line of the error. Braces in block scalars and comments do not count,
// since alerting rules and dashboards are full of them.
func (d *Document) templateProblem(errorLine int32) *Problem {
	number, blockIndent := d.Start.Line-1, -1
	for line := range strings.Lines(d.Text) {
		number++
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " -"))
		if content == "" || content[0] == '#' || blockIndent >= 0 && indent > blockIndent {
			continue
		}
		blockIndent = -1
		if header := strings.TrimRight(content, "+-0123456789"); strings.HasSuffix(header, " |") || strings.HasSuffix(header, " >") {
			blockIndent = indent
		}
		i := strings.Index(line, "{{")
		if i < 0 {
			i = strings.Index(line, "{% ")
		}
		if i < 0 {
			continue
		}
		before := strings.TrimSpace(line[:i])
		startsValue := before == "" || before == "-" || strings.HasSuffix(before, ":") && !strings.ContainsAny(before, `"'`)
		if startsValue || number == errorLine && strings.Contains(line[i:], "}}") && strings.Count(line[i:], `"`) > 1 {
			return problemf(Position{number, int32(utf8.RuneCountInString(line[:i])) + 1}, RuleTemplate,
				"this is an unrendered template; check its output, as in: helm template CHART | kubevet check -")
		}
	}
	return nil
}
