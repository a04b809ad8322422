package workload

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	. "github.com/kubevet/kubevet/validation"
)

// Pods checks a number of pods, or a percentage of them, and returns the number
// or the percentage. What is not set or cannot be read counts as zero.
func Pods(c Cursor, value *intstr.IntOrString) int {
	switch {
	case value == nil:
		return 0
	case value.Type == intstr.Int:
		NonNegative(c, value.IntVal)
		return int(value.IntVal)
	}
	n, ok := percentage(value)
	if !ok {
		c.Invalid("format.percent", value.StrVal, `has to be a number without quotes, or a percentage such as "25%%"`)
		return value.IntValue()
	}
	return n
}

// SomePods is [Pods] where a percentage ends at 100.
func SomePods(c Cursor, value *intstr.IntOrString) int {
	if n, ok := percentage(value); ok && n > 100 {
		c.Invalid("workload.percentLimit", value.StrVal, "has to be 100%% or less")
	}
	return Pods(c, value)
}

func percentage(value *intstr.IntOrString) (n int, ok bool) {
	if value == nil || value.Type != intstr.String {
		return 0, false
	}
	digits, ok := strings.CutSuffix(value.StrVal, "%")
	if !ok || digits == "" || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return 0, false
	}
	n, _ = strconv.Atoi(digits) // too large a number gives the largest
	return n, true
}
