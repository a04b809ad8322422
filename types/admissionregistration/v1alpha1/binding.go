// Package v1alpha1 holds the defaults in which admissionregistration.k8s.io/v1alpha1 differs from v1.
package v1alpha1

import (
	api "k8s.io/api/admissionregistration/v1alpha1"

	v1 "github.com/kubevet/kubevet/types/admissionregistration/v1"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/internal/convert"
)

// DefaultValidatingAdmissionPolicyBinding fills in what a binding leaves out.
func DefaultValidatingAdmissionPolicyBinding(env defaults.Env, binding *api.ValidatingAdmissionPolicyBinding) {
	defaultParamRef(binding.Spec.ParamRef)
	stable := convert.Alike[v1.ValidatingAdmissionPolicyBinding](binding)
	v1.DefaultValidatingAdmissionPolicyBinding(env, stable)
	convert.Into(binding, stable)
}

// DefaultMutatingAdmissionPolicyBinding fills in what a binding leaves out.
func DefaultMutatingAdmissionPolicyBinding(env defaults.Env, binding *api.MutatingAdmissionPolicyBinding) {
	defaultParamRef(binding.Spec.ParamRef)
	stable := convert.Alike[v1.MutatingAdmissionPolicyBinding](binding)
	v1.DefaultMutatingAdmissionPolicyBinding(env, stable)
	convert.Into(binding, stable)
}

// defaultParamRef sets what later versions require.
func defaultParamRef(ref *api.ParamRef) {
	if ref != nil {
		defaults.Pointer(&ref.ParameterNotFoundAction, api.DenyAction)
	}
}
