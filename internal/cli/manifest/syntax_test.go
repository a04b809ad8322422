package manifest

import (
	"strings"
	"testing"
)

func TestProblemsNameTheirPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"a: 1\n---\nb:\n\tc: 1\n":           "4:1: this line is indented with a tab",
		"```yaml\na: 1\n```\n":              "1:1: this line is a Markdown code fence",
		"a:\u00A0b\nc: d\n":                 "1:3: this is a no-break space",
		"// why\n{\n  \"a\": 1\n}":          "1:1: JSON allows no comments",
		"a: 1\nb: x: y\n":                   "2:1: invalid YAML: mapping values",
		"a:\n  - b\n  c: d\n":               "3:3: invalid YAML",
		"a: 1\nb: *missing\n":               "2:1: invalid YAML: unknown anchor; ",
		"a: 1\nb: \x1b\n":                   "2:4: YAML does not allow the control character U+001B",
		"a\x00:\x00 \x00":                   "1:2: the file has NUL bytes",
		"a: 1\nb: .inf\n":                   "2:4: YAML reads .inf as a number",
		"a: 1\n--- b: 2\n":                  "2:1: kubectl takes a line that starts with ---",
		"a: 1\nb: {{ .Values.b }}\n":        "2:4: this is an unrendered template",
		"a: \"{{ include \"x\" . }}\"\n":    "1:5: this is an unrendered template",
		"{\n  // why\n  \"a\": \"b\"\n}\n":  "2:3: invalid JSON: it allows no comments",
		"{\"a\": \"b\"\n \"c\": \"d\"}":     "2:2: invalid JSON",
		"{}\n{}\n{\"a\": \"é\", \"b\": x}":  "3:17: invalid JSON",
		"a: " + strings.Repeat("[", 20_000): "1:1004: the document is nested deeper",
	} {
		if _, _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestWarnsOfWhatKubectlDoesInSilence(t *testing.T) {
	for text, rule := range map[string]string{
		"a: 1\n...\nb: 2\n":               RuleIgnoredText,
		"  a: 1\nb: 2\n":                  RuleIgnoredText,
		"a: 1\r---\rb: 2\r":               RuleIgnoredText,
		"a: caf\xE9\n":                    RuleEncoding,
		"{\"a\": 1, \"a\": 2}":            RuleDuplicateKey,
		"on: 1\ntrue: 2\n":                RuleDuplicateKey,
		"a: &a {x: 1}\nb: {x: 2, <<: *a}": RuleDuplicateKey,
	} {
		if _, warnings, err := read(text); err != nil || len(warnings) != 1 || warnings[0].Rule != rule {
			t.Errorf("%q: got %v and %v, want one %s", text, warnings, err, rule)
		}
	}
}
