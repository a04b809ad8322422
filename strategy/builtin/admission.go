package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/admissionregistration"
)

var admissionKinds = []strategy.Kind{
	admissionregistration.MutatingAdmissionPolicy,
	admissionregistration.MutatingAdmissionPolicyBinding,
	admissionregistration.MutatingWebhookConfiguration,
	admissionregistration.ValidatingAdmissionPolicy,
	admissionregistration.ValidatingAdmissionPolicyBinding,
	admissionregistration.ValidatingWebhookConfiguration,
}
