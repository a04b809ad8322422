package scheduling

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/scheduling/v1"
	rules "github.com/kubevet/kubevet/validation/scheduling"
)

// PriorityClass is the strategy of a PriorityClass.
var PriorityClass = &strategy.Strategy[v1.PriorityClass]{
	ClusterScoped: true,
	Default:       v1.DefaultPriorityClass,
	Generation:    func(_, _ *v1.PriorityClass) bool { return false }, // it stays at the first
	Rules:         rules.PriorityClass,
	Transition:    rules.PriorityClassTransition,
}
