package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// hintFor returns the advice that only the spelling of a value can give, which
// the server never sees.
func hintFor(err *field.Error, place manifest.Place, secret bool) string {
	node := place.Value
	if !place.Exact || place.OnKey || !node.IsScalar() {
		return ""
	}
	switch value := node.Scalar(); value.(type) {
	case string:
		if strings.Contains(node.Text, "{{") && strings.Contains(node.Text, "}}") {
			return "this looks like an unrendered template"
		}
		if strings.Contains(node.Text, "${") || strings.HasPrefix(node.Text, "$(") {
			return "this looks like a variable that was never substituted"
		}
	case bool, int64, float64:
		what := "a number"
		if _, ok := value.(bool); ok {
			what = "a boolean"
		}
		switch {
		case wantsString(err) && secret:
			return "YAML reads this as " + what + ", so put it in quotes"
		case wantsString(err):
			return fmt.Sprintf("YAML reads %s as %s, so quote it: %q", node.Text, what, node.Text)
		case isMode(place.Key) && (len(node.Text) == 3 || len(node.Text) == 4) && node.Text[0] != '0' && strings.Trim(node.Text, "01234567") == "":
			return fmt.Sprintf("%s is decimal, and the octal 0%s is probably meant", node.Text, node.Text)
		}
	}
	return ""
}

func wantsString(err *field.Error) bool {
	return err.Type == field.ErrorTypeTypeInvalid && (strings.HasPrefix(err.Detail, "must be a string, ") || strings.Contains(err.Detail, "must be of type string"))
}

func isMode(key *manifest.Node) bool {
	return key != nil && (key.Text == "mode" || key.Text == "defaultMode")
}

// hasTemplateValue reports whether an object is refused for a value that Helm
// has yet to fill in. A template that quotes all of its actions is valid YAML.
func hasTemplateValue(e *load.Entry, errs field.ErrorList) bool {
	return slices.ContainsFunc(errs, func(err *field.Error) bool {
		text, _, _ := scalarText(err.BadValue)
		_, action, _ := strings.Cut(text+e.Find(manifest.Query{Path: err.Field}).Value.Text, "{{")
		return slices.ContainsFunc([]string{".Values", ".Release", ".Chart", ".Capabilities", "include ", "template "}, func(word string) bool {
			return strings.Contains(action, word)
		})
	})
}
