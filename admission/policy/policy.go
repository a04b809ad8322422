// Package policy has the plugins ValidatingAdmissionPolicy and MutatingAdmissionPolicy.
//
// They read policies, bindings and params from each request's Reader, so a change
// takes effect with the next request. Policies run in order of name, and so do the
// bindings of a policy and the params of a binding.
package policy

import (
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/internal/bridge"
)

const (
	validatingKind = "ValidatingAdmissionPolicy"
	mutatingKind   = "MutatingAdmissionPolicy"
)

// Validating returns the plugin ValidatingAdmissionPolicy. The authorizer is CEL's, and a nil one allows everything.
func Validating(a authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Plugin{Name: validatingKind, Validator: &validator{newSource(validatingKind), bridge.OrAllow(a)}}
}

// Mutating returns the plugin MutatingAdmissionPolicy, which does nothing unless the feature
// gate of that name is on. The authorizer is CEL's, and a nil one allows everything.
func Mutating(a authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Plugin{Name: mutatingKind, Mutator: &mutator{newSource(mutatingKind), bridge.OrAllow(a)}, Records: true}
}

// exempt has, by group, the resources that no policy sees: a policy could otherwise
// prevent its own repair, or all authentication and authorization.
var exempt = map[string][]string{
	v1.GroupName: {
		"validatingadmissionpolicies", "validatingadmissionpolicybindings",
		"mutatingadmissionpolicies", "mutatingadmissionpolicybindings",
	},
	"authentication.k8s.io": {"selfsubjectreviews", "tokenreviews"},
	"authorization.k8s.io":  {"localsubjectaccessreviews", "selfsubjectaccessreviews", "selfsubjectrulesreviews", "subjectaccessreviews"},
}

func isExempt(resource schema.GroupVersionResource) bool {
	return slices.Contains(exempt[resource.Group], resource.Resource)
}
