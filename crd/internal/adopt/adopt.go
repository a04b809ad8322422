// Package adopt turns the errors of Kubernetes' libraries into findings.
package adopt

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/validation"
)

// A Rule gives its id to the errors whose path contains a text.
type Rule struct{ Within, ID string }

// Errors records each error under the first rule that fits it, and leaves out
// those that fit none. A rule whose text starts with '^' fits at the start only.
//
// The libraries check metadata as the newest release does. A strategy has checked
// it as the cluster's release does, so rules name only a kind's own demands on it.
func Errors(c validation.Cursor, errs field.ErrorList, rules []Rule) {
	for i, err := range errs {
		for _, rule := range rules {
			if strings.Contains("^"+err.Field, rule.Within) {
				c.Adopt(rule.ID, errs[i:i+1])
				break
			}
		}
	}
}
