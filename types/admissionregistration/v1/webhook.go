package v1

import (
	api "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

type (
	// ValidatingWebhookConfiguration lists webhooks that accept or refuse requests.
	ValidatingWebhookConfiguration = api.ValidatingWebhookConfiguration
	// ValidatingWebhook is one webhook of a [ValidatingWebhookConfiguration].
	ValidatingWebhook = api.ValidatingWebhook
	// MutatingWebhookConfiguration lists webhooks that may change objects.
	MutatingWebhookConfiguration = api.MutatingWebhookConfiguration
	// MutatingWebhook is one webhook of a [MutatingWebhookConfiguration].
	MutatingWebhook = api.MutatingWebhook
)

const defaultTimeoutSeconds = 10

// DefaultValidatingWebhookConfiguration fills in what the webhooks leave out.
func DefaultValidatingWebhookConfiguration(_ defaults.Env, config *ValidatingWebhookConfiguration) {
	for i := range config.Webhooks {
		hook := &config.Webhooks[i]
		defaults.Pointer(&hook.FailurePolicy, api.Fail)
		defaults.Pointer(&hook.TimeoutSeconds, defaultTimeoutSeconds)
		defaultSelection(&hook.MatchPolicy, &hook.NamespaceSelector, &hook.ObjectSelector)
		defaultRouting(hook.Rules, hook.ClientConfig.Service)
	}
}

// DefaultMutatingWebhookConfiguration fills in what the webhooks leave out.
func DefaultMutatingWebhookConfiguration(_ defaults.Env, config *MutatingWebhookConfiguration) {
	for i := range config.Webhooks {
		hook := &config.Webhooks[i]
		defaults.Pointer(&hook.FailurePolicy, api.Fail)
		defaults.Pointer(&hook.TimeoutSeconds, defaultTimeoutSeconds)
		defaults.Pointer(&hook.ReinvocationPolicy, api.NeverReinvocationPolicy)
		defaultSelection(&hook.MatchPolicy, &hook.NamespaceSelector, &hook.ObjectSelector)
		defaultRouting(hook.Rules, hook.ClientConfig.Service)
	}
}

func defaultSelection(policy **api.MatchPolicyType, namespaces, objects **metav1.LabelSelector) {
	defaults.Pointer(policy, api.Equivalent)
	defaults.Pointer(namespaces, metav1.LabelSelector{})
	defaults.Pointer(objects, metav1.LabelSelector{})
}

func defaultRouting(rules []api.RuleWithOperations, service *api.ServiceReference) {
	for i := range rules {
		defaults.Pointer(&rules[i].Scope, api.AllScopes)
	}
	if service != nil {
		defaults.Pointer(&service.Port, 443)
	}
}
