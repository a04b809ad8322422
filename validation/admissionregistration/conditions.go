package admissionregistration

import (
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	api "k8s.io/api/admissionregistration/v1"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"

	. "github.com/kubevet/kubevet/validation"
)

const maxMatchConditions = 64

// matchConditions checks the conditions of the webhook or policy at c. Stored
// holds the old object's expressions, and is nil on create.
func matchConditions(c Cursor, conditions []api.MatchCondition, stored *Seen[string], hasParams bool) {
	c = c.Field("matchConditions")
	MaxItems(c, len(conditions), maxMatchConditions)
	inputs := admissioncel.OptionalVariableDeclarations{HasParams: hasParams, HasAuthorizer: true}
	var names Seen[string]
	for i := range conditions {
		c, condition := c.Index(i), &conditions[i]
		RequiredAs(c.Field("name"), condition.Name, LabelKey)
		if condition.Name != "" {
			names.Unique(c.Field("name"), condition.Name)
		}
		if text := strings.TrimSpace(condition.Expression); Required(c.Field("expression"), text) {
			compile(c.Field("expression"), plainCompiler(c, stored != nil && stored.Has(text)), inputs, text, cel.BoolType)
		}
	}
}

// sameConditions tells an empty list from an absent one, as the server does.
func sameConditions(a, b []api.MatchCondition) bool {
	return (a == nil) == (b == nil) && slices.Equal(a, b)
}

func addConditions(stored *Seen[string], conditions []api.MatchCondition) {
	for i := range conditions {
		stored.Add(conditions[i].Expression)
	}
}

// policyConditions leaves alone the conditions that an update keeps as they were, with the same parameters.
func policyConditions(c Cursor, conditions, old []api.MatchCondition, params, oldParams *api.ParamKind) {
	if c.Creating() || !sameConditions(conditions, old) || !Equal(&params, &oldParams) {
		var stored Seen[string]
		addConditions(&stored, old)
		matchConditions(c, conditions, &stored, params != nil)
	}
}
