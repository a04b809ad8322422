package types

import (
	"slices"

	apiadmissionv1 "k8s.io/api/admissionregistration/v1"
	apiadmissionv1alpha1 "k8s.io/api/admissionregistration/v1alpha1"
	apiadmissionv1beta1 "k8s.io/api/admissionregistration/v1beta1"

	admissionv1 "github.com/kubevet/kubevet/types/admissionregistration/v1"
	admissionv1alpha1 "github.com/kubevet/kubevet/types/admissionregistration/v1alpha1"
	"github.com/kubevet/kubevet/types/internal/convert"
)

func admissionKinds() []*Kind {
	return slices.Concat(
		in(apiadmissionv1.SchemeGroupVersion,
			hub(admissionv1.DefaultMutatingAdmissionPolicy),
			hub(admissionv1.DefaultMutatingAdmissionPolicyBinding),
			hub(admissionv1.DefaultMutatingWebhookConfiguration),
			hub(admissionv1.DefaultValidatingAdmissionPolicy),
			hub(admissionv1.DefaultValidatingAdmissionPolicyBinding),
			hub(admissionv1.DefaultValidatingWebhookConfiguration),
		),
		in(apiadmissionv1beta1.SchemeGroupVersion,
			twin[apiadmissionv1beta1.MutatingAdmissionPolicy](admissionv1.DefaultMutatingAdmissionPolicy),
			twin[apiadmissionv1beta1.MutatingAdmissionPolicyBinding](admissionv1.DefaultMutatingAdmissionPolicyBinding),
			twin[apiadmissionv1beta1.ValidatingAdmissionPolicy](admissionv1.DefaultValidatingAdmissionPolicy),
			twin[apiadmissionv1beta1.ValidatingAdmissionPolicyBinding](admissionv1.DefaultValidatingAdmissionPolicyBinding),
		),
		in(apiadmissionv1alpha1.SchemeGroupVersion,
			twin[apiadmissionv1alpha1.MutatingAdmissionPolicy](admissionv1.DefaultMutatingAdmissionPolicy),
			spoke(admissionv1alpha1.DefaultMutatingAdmissionPolicyBinding, convert.Alike[admissionv1.MutatingAdmissionPolicyBinding], convert.Alike),
			twin[apiadmissionv1alpha1.ValidatingAdmissionPolicy](admissionv1.DefaultValidatingAdmissionPolicy),
			spoke(admissionv1alpha1.DefaultValidatingAdmissionPolicyBinding, convert.Alike[admissionv1.ValidatingAdmissionPolicyBinding], convert.Alike),
		),
	)
}
