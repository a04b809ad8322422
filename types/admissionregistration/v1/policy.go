package v1

import (
	api "k8s.io/api/admissionregistration/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

type (
	// ValidatingAdmissionPolicy accepts or refuses requests with CEL expressions.
	ValidatingAdmissionPolicy = api.ValidatingAdmissionPolicy
	// ValidatingAdmissionPolicyBinding puts a [ValidatingAdmissionPolicy] in force.
	ValidatingAdmissionPolicyBinding = api.ValidatingAdmissionPolicyBinding
	// MutatingAdmissionPolicy changes objects with CEL expressions.
	MutatingAdmissionPolicy = api.MutatingAdmissionPolicy
	// MutatingAdmissionPolicyBinding puts a [MutatingAdmissionPolicy] in force.
	MutatingAdmissionPolicyBinding = api.MutatingAdmissionPolicyBinding
	// MatchResources selects the requests that a policy or a binding applies to.
	MatchResources = api.MatchResources
)

// DefaultValidatingAdmissionPolicy fills in what a policy leaves out.
func DefaultValidatingAdmissionPolicy(_ defaults.Env, policy *ValidatingAdmissionPolicy) {
	defaults.Pointer(&policy.Spec.FailurePolicy, api.Fail)
	defaultMatchResources(policy.Spec.MatchConstraints)
}

// DefaultMutatingAdmissionPolicy fills in what a policy leaves out.
func DefaultMutatingAdmissionPolicy(_ defaults.Env, policy *MutatingAdmissionPolicy) {
	defaults.Pointer(&policy.Spec.FailurePolicy, api.Fail)
	defaultMatchResources(policy.Spec.MatchConstraints)
}

// DefaultValidatingAdmissionPolicyBinding fills in what a binding leaves out.
func DefaultValidatingAdmissionPolicyBinding(_ defaults.Env, binding *ValidatingAdmissionPolicyBinding) {
	defaultMatchResources(binding.Spec.MatchResources)
}

// DefaultMutatingAdmissionPolicyBinding fills in what a binding leaves out.
func DefaultMutatingAdmissionPolicyBinding(_ defaults.Env, binding *MutatingAdmissionPolicyBinding) {
	defaultMatchResources(binding.Spec.MatchResources)
}

func defaultMatchResources(match *MatchResources) {
	if match == nil {
		return
	}
	defaultSelection(&match.MatchPolicy, &match.NamespaceSelector, &match.ObjectSelector)
	for _, rules := range [...][]api.NamedRuleWithOperations{match.ResourceRules, match.ExcludeResourceRules} {
		for i := range rules {
			defaults.Pointer(&rules[i].Scope, api.AllScopes)
		}
	}
}
