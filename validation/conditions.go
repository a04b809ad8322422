package validation

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
)

// Conditions checks a list of standard conditions, which is keyed by type.
func Conditions(c Cursor, conditions []metav1.Condition) {
	var types Seen[string]
	for i := range conditions {
		c := c.Index(i)
		if c.Before(featuregates.V1_37) {
			types.Unique(c.Field("type"), conditions[i].Type)
		} else {
			types.Unique(c, conditions[i].Type)
		}
		oneCondition(c, &conditions[i])
	}
}

// oneCondition checks one standard condition.
func oneCondition(c Cursor, condition *metav1.Condition) {
	if c.Before(featuregates.V1_37) || Required(c.Field("type"), condition.Type) {
		Is(c.Field("type"), condition.Type, LabelKey)
	}
	if c.Before(featuregates.V1_37) || Required(c.Field("status"), condition.Status) {
		OneOf(c.Field("status"), condition.Status, metav1.ConditionTrue, metav1.ConditionFalse, metav1.ConditionUnknown)
	}
	NonNegative(c.Field("observedGeneration"), condition.ObservedGeneration)
	if condition.LastTransitionTime.IsZero() {
		c.Field("lastTransitionTime").Required("required", "set it to the time when the status last changed")
	}
	RequiredAs(c.Field("reason"), condition.Reason, ConditionReason)
	MaxLength(c.Field("reason"), len(condition.Reason), 1024)
	MaxLength(c.Field("message"), len(condition.Message), 32*1024)
}

// ConditionReason is the format of a condition's reason, such as "NotReady".
var ConditionReason = &Format{
	Rule: "format.conditionReason",
	Want: "letters, digits, '_', ',' and ':', with a letter first and no ',' or ':' last",
	Valid: func(s string) bool {
		return spelled(s, letter, alphanumeric|underscore|colonOrComma, alphanumeric|underscore)
	},
}
