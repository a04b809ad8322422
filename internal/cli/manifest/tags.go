package manifest

import (
	"encoding/base64"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// scalar sets the kind and text that give node the value that its style and tag call for.
func (c *converter) scalar(from *yaml.Node, node *Node) {
	node.Text = from.Value
	if from.Style&yaml.TaggedStyle == 0 {
		if from.Style != 0 || c.hasTags && c.hasBareTag(node.Position, from.Anchor) {
			node.Kind = String
		}
		return
	}
	value, ok := resolve(from.Value)
	if !ok {
		value = from.Value
	}
	fits := true
	switch from.Tag {
	case "!!null":
		fits = value == nil
	case "!!bool":
		_, fits = value.(bool)
	case "!!int":
		_, signed := value.(int64)
		_, unsigned := value.(uint64)
		fits = signed || unsigned
	case "!!float":
		if i, ok := value.(int64); ok {
			node.Text = strconv.FormatFloat(float64(i), 'e', -1, 64)
		} else {
			_, fits = value.(float64)
		}
	case "!!binary":
		data, err := base64.StdEncoding.DecodeString(from.Value)
		node.Kind, node.Text, fits = String, string([]rune(string(data))), err == nil
	case "!!timestamp":
		node.Kind, fits = String, from.Decode(new(any)) == nil
	default:
		node.Kind = String
	}
	if !fits {
		c.fail(problemf(node.Position, RuleSyntax, "this value is not the %s that its tag says", from.Tag))
	}
}

// hasBareTag looks in the text for the tag "!", which makes a string of what
// follows and which the library does not keep.
func (c *converter) hasBareTag(at Position, anchor string) bool {
	if c.lineNumber != at.Line {
		c.lineNumber, c.line = at.Line, []rune(strings.TrimPrefix(c.doc.Line(at.Line), "\uFEFF"))
	}
	rest := c.line[min(int(at.Column)-1, len(c.line)):]
	if anchor != "" && len(rest) > len(anchor) && rest[0] == '&' {
		for rest = rest[1+len(anchor):]; len(rest) > 0 && rest[0] <= ' '; {
			rest = rest[1:]
		}
	}
	return len(rest) > 0 && rest[0] == '!' && (len(rest) == 1 || rest[1] <= ' ')
}
