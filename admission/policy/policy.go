// Package policy has the plugins ValidatingAdmissionPolicy and MutatingAdmissionPolicy.
package policy

import (
	"context"

	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/admission"
)

// Validating returns the plugin ValidatingAdmissionPolicy. A nil authorizer allows everything.
func Validating(authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Validating("ValidatingAdmissionPolicy", func(context.Context, *admission.Attributes) error { return nil })
}

// Mutating returns the plugin MutatingAdmissionPolicy. A nil authorizer allows everything.
func Mutating(authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Mutating("MutatingAdmissionPolicy", func(context.Context, *admission.Attributes) error { return nil })
}
