package report

import "strings"

// github writes the workflow commands that GitHub Actions shows as annotations.
// Text from the input stands only inside a command, where it cannot start another.
type github struct{ text }

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

func (g *github) add(r *Result) {
	for i := range r.Findings {
		f := &r.Findings[i]
		g.printf("::%s file=%s,line=%d,col=%d,title=%s::%s\n", f.Severity, Printable(escapeProperty(r.File)), f.Line, f.Column,
			Printable(escapeProperty(f.Rule)), Printable(escapeData(r.describe(f))))
	}
	if line := g.outcome(r); line != "" {
		g.printf("::debug::%s\n", escapeData(line))
	}
}

func (g *github) end(s *Summary) {
	for _, line := range g.skips.lines() {
		g.printf("::notice title=kubevet::%s\n", Printable(escapeData(line)))
	}
	if g.Summary {
		g.printf("%s\n", s)
	}
}
