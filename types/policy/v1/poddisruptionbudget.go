package v1

import (
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// PodDisruptionBudget and its parts.
type (
	PodDisruptionBudget       = policyv1.PodDisruptionBudget
	PodDisruptionBudgetSpec   = policyv1.PodDisruptionBudgetSpec
	PodDisruptionBudgetStatus = policyv1.PodDisruptionBudgetStatus
)

// emptySelectorMarker is a label that no pod has. In policy/v1beta1 an empty
// selector matched nothing, and requiring this label is how v1 says that.
const emptySelectorMarker = "pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match"

// DefaultPodDisruptionBudget removes the marker of policy/v1beta1's empty
// selector, unless the selector is just that. A budget has no other defaults.
func DefaultPodDisruptionBudget(_ defaults.Env, budget *PodDisruptionBudget) {
	selector := budget.Spec.Selector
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
