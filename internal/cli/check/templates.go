package check

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// A template that quotes all of its actions is valid YAML, so reading takes it for an object.

var helmAction = regexp.MustCompile(`\{\{.*(\.(Values|Release|Chart|Capabilities)\b|\binclude ")`)

func hasAction(text string) bool {
	_, rest, _ := strings.Cut(text, "{{")
	return strings.Contains(rest, "}}")
}

func hasVariable(text string) bool {
	return strings.Contains(text, "${") || strings.HasPrefix(text, "$(")
}

// refusedAction returns a value that is refused and that Helm has yet to fill in, or nil.
func refusedAction(e *load.Entry, errs field.ErrorList) *manifest.Node {
	for _, err := range errs {
		text, _, _ := scalarText(err.BadValue)
		node := e.Find(manifest.Query{Path: err.Field, Value: text, HasValue: text != ""}).Value
		if text += node.Text; hasAction(text) && (helmAction.MatchString(text) || strings.Contains(text, `template "`)) {
			return node
		}
	}
	return nil
}

// freeText holds the fields of built-in kinds in which braces may be meant for
// the program that reads them, as in an alert's "{{ $labels.pod }}".
var freeText = []string{
	"annotations", "data", "stringData", "args", "command", "value", "parameters", "volumeAttributes", "options",
	"description", "expression", "message", "messageExpression", "note",
}

// firstAction returns the first key or value of an object that a template has
// yet to fill in, or nil. In free text only a one-line value with Helm's own
// words counts. A custom resource is free text but for its metadata, and may
// carry Helm's values.
func firstAction(e *load.Entry, custom bool) *manifest.Node {
	var search func(n *manifest.Node, free bool) *manifest.Node
	search = func(n *manifest.Node, free bool) *manifest.Node {
		if hasAction(n.Text) && (!free || !strings.Contains(strings.TrimSpace(n.Text), "\n") && helmAction.MatchString(n.Text)) {
			return n
		}
		for i := range n.Children {
			key := ""
			if n.Kind == manifest.Mapping && i%2 == 1 {
				key = n.Children[i-1].Text
			}
			if custom && strings.HasPrefix(key, "values") {
				continue
			}
			body := custom && n == e.Node && key != "metadata" && key != "apiVersion" && key != "kind"
			if found := search(&n.Children[i], free || body || slices.Contains(freeText, key)); found != nil {
				return found
			}
		}
		return nil
	}
	return search(e.Node, false)
}
