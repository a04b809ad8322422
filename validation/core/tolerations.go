package core

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func podTolerations(c Cursor, tolerations []corev1.Toleration) {
	tolerationList(c, tolerations, c.Since(featuregates.V1_35))
}

// Tolerations checks tolerations outside a pod, where the operators Lt and Gt are unknown.
func Tolerations(c Cursor, tolerations []corev1.Toleration) {
	tolerationList(c, tolerations, false)
}

func tolerationList(c Cursor, tolerations []corev1.Toleration, mayCompare bool) {
	for i := range tolerations {
		c, toleration := c.Index(i), &tolerations[i]
		IsOrEmpty(c.Field("key"), toleration.Key, LabelKey)
		tolerationOperator(c, toleration, mayCompare)
		if toleration.Effect != "" {
			OneOf(c.Field("effect"), toleration.Effect, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)
		}
		if toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
			c.Field("effect").Invalid("toleration.seconds", string(toleration.Effect), "tolerationSeconds delays an eviction, so the effect has to be NoExecute")
		}
	}
}

// tolerationOperator checks the operator and its operands. The server puts most
// errors of the value at the operator.
func tolerationOperator(c Cursor, toleration *corev1.Toleration, mayCompare bool) {
	at, operator := c.Field("operator"), toleration.Operator
	if toleration.Key == "" && operator != corev1.TolerationOpExists {
		at.Invalid("toleration.anyKey", string(operator), "give a key, or use Exists to tolerate every taint")
	}
	switch compares := operator == corev1.TolerationOpLt || operator == corev1.TolerationOpGt; {
	case operator == "" || operator == corev1.TolerationOpEqual:
		if !LabelValue.Valid(toleration.Value) {
			at.Invalid(LabelValue.Rule, toleration.Value, "the value to compare with has to be %s", LabelValue.Want)
		}
	case operator == corev1.TolerationOpExists:
		if toleration.Value != "" {
			at.Invalid("toleration.existsValue", toleration.Value, "Exists takes no value; remove the value, or use Equal")
		}
	case compares && mayCompare:
		c.SetPrecedent("toleration.comparison")
		if !c.Enabled(featuregates.TaintTolerationComparisonOperators) && !c.HasPrecedent("toleration.comparison") {
			at.NotSupported("toleration.comparison", string(operator), `use "Equal" or "Exists", or turn on the gate TaintTolerationComparisonOperators`)
			return
		}
		Is(c.Field("value"), toleration.Value, tolerationNumber)
	default:
		OneOf(at, operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)
	}
}

var tolerationNumber = &Format{
	Rule: "format.integer",
	Want: "a whole number of at most 64 bits, with no '+' and no leading zero",
	Valid: func(s string) bool {
		var room [20]byte
		n, err := strconv.ParseInt(s, 10, 64)
		return err == nil && string(strconv.AppendInt(room[:0], n, 10)) == s
	},
}
