package admissionregistration

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/admissionregistration/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/admissionregistration"
)

// ValidatingAdmissionPolicy is the strategy of that kind.
var ValidatingAdmissionPolicy = &strategy.Strategy[v1.ValidatingAdmissionPolicy]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultValidatingAdmissionPolicy,
	Status: &strategy.Status[v1.ValidatingAdmissionPolicy]{
		Copy:         func(to, from *v1.ValidatingAdmissionPolicy) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.ValidatingAdmissionPolicyStatus,
		Warnings:     warnOfReservedName[*v1.ValidatingAdmissionPolicy],
	},
	Generation: func(obj, old *v1.ValidatingAdmissionPolicy) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.ValidatingAdmissionPolicy,
	Transition: rules.ValidatingAdmissionPolicyTransition,
	Warnings:   warnOfReservedName[*v1.ValidatingAdmissionPolicy],
}

// ValidatingAdmissionPolicyBinding is the strategy of that kind.
var ValidatingAdmissionPolicyBinding = &strategy.Strategy[v1.ValidatingAdmissionPolicyBinding]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultValidatingAdmissionPolicyBinding,
	Generation:    func(obj, old *v1.ValidatingAdmissionPolicyBinding) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:         rules.ValidatingAdmissionPolicyBinding,
	Warnings:      warnOfReservedName[*v1.ValidatingAdmissionPolicyBinding],
}

// MutatingAdmissionPolicy is the strategy of that kind.
var MutatingAdmissionPolicy = &strategy.Strategy[v1.MutatingAdmissionPolicy]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultMutatingAdmissionPolicy,
	Generation:    func(obj, old *v1.MutatingAdmissionPolicy) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:         rules.MutatingAdmissionPolicy,
	Transition:    rules.MutatingAdmissionPolicyTransition,
	Warnings:      warnOfReservedName[*v1.MutatingAdmissionPolicy],
}

// MutatingAdmissionPolicyBinding is the strategy of that kind.
var MutatingAdmissionPolicyBinding = &strategy.Strategy[v1.MutatingAdmissionPolicyBinding]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultMutatingAdmissionPolicyBinding,
	Generation:    func(obj, old *v1.MutatingAdmissionPolicyBinding) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:         rules.MutatingAdmissionPolicyBinding,
	Warnings:      warnOfReservedName[*v1.MutatingAdmissionPolicyBinding],
}
