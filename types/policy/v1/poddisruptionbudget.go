package v1

import (
	policyv1 "k8s.io/api/policy/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/disruption"
	"github.com/kubevet/kubevet/types/defaults"
)

// PodDisruptionBudget and its parts.
type (
	PodDisruptionBudget       = policyv1.PodDisruptionBudget
	PodDisruptionBudgetSpec   = policyv1.PodDisruptionBudgetSpec
	PodDisruptionBudgetStatus = policyv1.PodDisruptionBudgetStatus
)

// DefaultPodDisruptionBudget removes, before 1.37, the label that marks an empty
// selector of policy/v1beta1. Later the strategy does. A budget has no other defaults.
func DefaultPodDisruptionBudget(env defaults.Env, pdb *PodDisruptionBudget) {
	if env.Before(featuregates.V1_37) {
		disruption.DropEmptySelectorMarker(pdb.Spec.Selector)
	}
}
