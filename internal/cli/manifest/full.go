package manifest

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parseFull reads any YAML. It also warns of text that kubectl would ignore.
func parseFull(d *Document) (root *Node, ignored, failure *Problem) {
	if mostValues(d.Text) > MaxValues {
		return nil, nil, tooManyValues(d.Start)
	}
	decoder := yaml.NewDecoder(strings.NewReader(d.Text))
	var first, second yaml.Node
	if strings.Contains(d.Text, "\t") { // the library allows tabs around comments that kubectl does not
		if err := kubectlSyntax(d.Text); err != nil {
			return nil, nil, d.explain(err)
		}
	}
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, d.explain(err)
	}
	c := converter{doc: d, anchors: map[*yaml.Node]*anchored{}, hasTags: strings.Contains(d.Text, "!")}
	node := c.convert(first.Content[0], 1)
	if c.failure != nil {
		if template := d.templateProblem(c.failure.Line); template != nil && c.failure.Rule == RuleSyntax {
			return nil, nil, template
		}
		return nil, nil, c.failure
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		if template := d.templateProblem(0); template != nil {
			return nil, nil, template
		}
		advice := "check the indentation, or start the next document with a --- line"
		if strings.Contains(d.Text, "\r---") {
			advice = "it sees no --- in lines that end in CR alone, so save the file with LF or CRLF"
		}
		ignored = problemf(Position{c.lastLine, 1}, RuleIgnoredText, "the document ends after this entry, and kubectl ignores what follows; %s", advice)
	}
	return &node, ignored, nil
}

// mostValues bounds the number of values in text from above, so that the
// library, which cannot be stopped half way, is never given too many.
func mostValues(text string) (count int) {
	for i := range len(text) {
		switch text[i] {
		case ',', '[', '{', '?':
			count += 2
		case ':':
			if text[i+1] <= ' ' {
				count += 2
			}
		case '-':
			if text[i+1] <= ' ' {
				count++
			}
		}
	}
	return count
}
