package policy

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/policy/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/policy"
)

// PodDisruptionBudget is the strategy of a PodDisruptionBudget.
var PodDisruptionBudget = &strategy.Strategy[v1.PodDisruptionBudget]{
	AnyFinalizer: true,
	Default:      v1.DefaultPodDisruptionBudget,
	Status: &strategy.Status[v1.PodDisruptionBudget]{
		Copy:  func(to, from *v1.PodDisruptionBudget) { to.Status = from.Status },
		Rules: rules.PodDisruptionBudgetStatus,
	},
	Generation: func(budget, old *v1.PodDisruptionBudget) bool { return !Equal(&budget.Spec, &old.Spec) },
	Rules:      rules.PodDisruptionBudget,
	Transition: rules.PodDisruptionBudgetTransition,
}
