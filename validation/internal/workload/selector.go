// Package workload holds the rules that the kinds which run or guard sets of pods have in common.
package workload

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

// Matches reports whether a valid selector selects a set of labels. Nil selects nothing.
func Matches(selector *metav1.LabelSelector, labels map[string]string) bool {
	if selector == nil {
		return false
	}
	for key, want := range selector.MatchLabels {
		if value, has := labels[key]; !has || value != want {
			return false
		}
	}
	for i := range selector.MatchExpressions {
		term := &selector.MatchExpressions[i]
		value, holds := labels[term.Key]
		if term.Operator == metav1.LabelSelectorOpIn || term.Operator == metav1.LabelSelectorOpNotIn {
			holds = holds && slices.Contains(term.Values, value)
		}
		if wanted := term.Operator == metav1.LabelSelectorOpIn || term.Operator == metav1.LabelSelectorOpExists; holds != wanted {
			return false
		}
	}
	return true
}

// ValidSelector reports whether a selector, which may be nil, breaks no rule.
func ValidSelector(selector *metav1.LabelSelector) bool {
	return len(Check(Request{}, LabelSelector, selector)) == 0
}

// NarrowSelector checks that a selector does not select every pod.
func NarrowSelector(c Cursor, selector *metav1.LabelSelector) {
	if selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		c.Invalid("workload.emptySelector", Omitted, "would claim every pod in the namespace; give it matchLabels or matchExpressions")
	}
}

// Selected checks that a valid selector selects the pods of a template. The cursor is at the template.
func Selected(c Cursor, selector *metav1.LabelSelector, labels map[string]string) {
	if !Matches(selector, labels) {
		c.Field("metadata").Field("labels").Invalid("workload.selectorMismatch", labels, "the selector has to match these labels, or the new pods would not count as its own")
	}
}
