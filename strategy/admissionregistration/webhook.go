package admissionregistration

import (
	"reflect"
	"slices"

	api "k8s.io/api/admissionregistration/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/admissionregistration/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/admissionregistration"
)

// ValidatingWebhookConfiguration is the strategy of that kind.
var ValidatingWebhookConfiguration = &strategy.Strategy[v1.ValidatingWebhookConfiguration]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultValidatingWebhookConfiguration,
	Generation: func(obj, old *v1.ValidatingWebhookConfiguration) bool {
		return webhooksChanged(obj.Webhooks, old.Webhooks)
	},
	Rules:      rules.ValidatingWebhookConfiguration,
	Transition: rules.ValidatingWebhookConfigurationTransition,
	Warnings: func(c Cursor, obj, old *v1.ValidatingWebhookConfiguration) {
		warnOfReservedName(c, obj, old)
		for i := range obj.Webhooks {
			warnOfUnseenResources(c.Field("webhooks").Index(i), obj.Webhooks[i].Rules)
		}
	},
}

// MutatingWebhookConfiguration is the strategy of that kind.
var MutatingWebhookConfiguration = &strategy.Strategy[v1.MutatingWebhookConfiguration]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       v1.DefaultMutatingWebhookConfiguration,
	Generation: func(obj, old *v1.MutatingWebhookConfiguration) bool {
		return webhooksChanged(obj.Webhooks, old.Webhooks)
	},
	Rules:      rules.MutatingWebhookConfiguration,
	Transition: rules.MutatingWebhookConfigurationTransition,
	Warnings: func(c Cursor, obj, old *v1.MutatingWebhookConfiguration) {
		warnOfReservedName(c, obj, old)
		for i := range obj.Webhooks {
			warnOfUnseenResources(c.Field("webhooks").Index(i), obj.Webhooks[i].Rules)
		}
	},
}

// webhooksChanged tells an empty list from an absent one, as the server does for these kinds.
func webhooksChanged[Hook any](hooks, old []Hook) bool { return !reflect.DeepEqual(hooks, old) }

// unseenResources are the questions about identity and rights, which the server keeps from webhooks.
var unseenResources = [...]struct{ group, resource string }{
	{"authentication.k8s.io", "selfsubjectreviews"},
	{"authentication.k8s.io", "tokenreviews"},
	{"authorization.k8s.io", "localsubjectaccessreviews"},
	{"authorization.k8s.io", "selfsubjectaccessreviews"},
	{"authorization.k8s.io", "selfsubjectrulesreviews"},
	{"authorization.k8s.io", "subjectaccessreviews"},
}

func warnOfUnseenResources(c Cursor, rules []api.RuleWithOperations) {
	if !c.Enabled(featuregates.ExcludeAdmissionWebhookVirtualResources) {
		return
	}
	for i := range rules {
		for _, unseen := range unseenResources {
			if slices.Contains(rules[i].APIGroups, unseen.group) && slices.Contains(rules[i].Resources, unseen.resource) {
				c.Field("rules").Index(i).Warn("webhook.unseenResource", "no webhook is called for %s of %s; take them out of the rule", unseen.resource, unseen.group)
			}
		}
	}
}
