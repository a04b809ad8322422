// Package disruption holds what the defaults and the strategy of a PodDisruptionBudget share.
package disruption

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// emptySelectorMarker is a label that no pod has. In policy/v1beta1 an empty
// selector matched nothing, and requiring this label is how v1 says that.
const emptySelectorMarker = "pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match"

// DropEmptySelectorMarker removes the marker of policy/v1beta1's empty selector, unless the selector is just that.
func DropEmptySelectorMarker(selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	if terms := selector.MatchExpressions; len(selector.MatchLabels) == 0 && len(terms) == 1 &&
		terms[0].Operator == metav1.LabelSelectorOpExists && len(terms[0].Values) == 0 {
		return
	}
	selector.MatchExpressions = slices.DeleteFunc(selector.MatchExpressions, func(term metav1.LabelSelectorRequirement) bool {
		return term.Key == emptySelectorMarker
	})
}
