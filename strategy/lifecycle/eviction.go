// Package lifecycle holds the strategies of the lifecycle.k8s.io group.
package lifecycle

import (
	"k8s.io/api/lifecycle/v1alpha1"

	"github.com/kubevet/kubevet/strategy"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/lifecycle"
)

// EvictionRequest is the strategy of an EvictionRequest.
var EvictionRequest = &strategy.Strategy[v1alpha1.EvictionRequest]{
	Status: &strategy.Status[v1alpha1.EvictionRequest]{
		Copy:         func(to, from *v1alpha1.EvictionRequest) { to.Status = from.Status },
		KeepMetadata: true,
		Transition:   rules.EvictionRequestStatusTransition,
	},
	Generation: func(obj, old *v1alpha1.EvictionRequest) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.EvictionRequest,
	Transition: rules.EvictionRequestTransition,
}

// Eviction is the strategy of an Eviction.
var Eviction = &strategy.Strategy[v1alpha1.Eviction]{
	Status: &strategy.Status[v1alpha1.Eviction]{
		Copy:         func(to, from *v1alpha1.Eviction) { to.Status = from.Status },
		KeepMetadata: true,
		Transition:   rules.EvictionStatusTransition,
	},
	Generation: func(obj, old *v1alpha1.Eviction) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.Eviction,
	Transition: rules.EvictionTransition,
}
