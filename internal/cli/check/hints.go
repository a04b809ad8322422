package check

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/decode"
)

// hinted returns an error's message with the advice that only the spelling of a
// value can give, which the server never sees. It returns "" if there is none.
func (a *Answer) hinted(message string, err *field.Error, place manifest.Place) string {
	node := place.Value
	if !place.Exact || place.OnKey || !node.IsScalar() {
		return ""
	}
	what := "a number"
	switch node.Scalar().(type) {
	case nil:
		return ""
	case string:
		if hasAction(node.Text) {
			return message + "; this looks like an unrendered template"
		}
		if hasVariable(node.Text) {
			return message + "; this looks like a variable that was never substituted"
		}
		return ""
	case bool:
		what = "a boolean"
	}
	if _, bySchema := err.BadValue.(decode.WantedString); bySchema || a.wants[err] == decode.String {
		return fmt.Sprintf("must be a string, not %s; YAML reads %s as %[1]s, so quote it: %[2]q", what, node.Text)
	}
	isMode := place.Key != nil && (place.Key.Text == "mode" || place.Key.Text == "defaultMode")
	if isMode && (len(node.Text) == 3 || len(node.Text) == 4) && node.Text[0] != '0' && strings.Trim(node.Text, "01234567") == "" {
		return fmt.Sprintf("%s; %s is decimal, and the octal 0%[2]s is probably meant", message, node.Text)
	}
	return ""
}
