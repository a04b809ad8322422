package policy

import (
	"github.com/kubevet/kubevet/internal/kube/disruption"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/policy/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/policy"
)

// PodDisruptionBudget is the strategy of a PodDisruptionBudget.
var PodDisruptionBudget = &strategy.Strategy[v1.PodDisruptionBudget]{
	AnyFinalizer: true,
	MetadataLast: true,
	Default:      v1.DefaultPodDisruptionBudget,
	Status: &strategy.Status[v1.PodDisruptionBudget]{
		Copy:  func(to, from *v1.PodDisruptionBudget) { to.Status = from.Status },
		Rules: rules.PodDisruptionBudgetStatus,
	},
	PrepareCreate: func(_ Cursor, pdb *v1.PodDisruptionBudget) { disruption.DropEmptySelectorMarker(pdb.Spec.Selector) },
	PrepareUpdate: func(_ Cursor, pdb, old *v1.PodDisruptionBudget) {
		if !Equal(&pdb.Spec.Selector, &old.Spec.Selector) {
			disruption.DropEmptySelectorMarker(pdb.Spec.Selector)
		}
	},
	Generation:       func(pdb, old *v1.PodDisruptionBudget) bool { return !Equal(&pdb.Spec, &old.Spec) },
	GenerationAsSent: true,
	Rules:            rules.PodDisruptionBudget,
	Transition:       rules.PodDisruptionBudgetTransition,
}
