package admissionregistration

import (
	"strings"

	api "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

// ValidatingWebhookConfiguration checks a configuration.
func ValidatingWebhookConfiguration(c Cursor, config *api.ValidatingWebhookConfiguration) {
	objectName(c, &config.ObjectMeta)
	var names Seen[string]
	for i := range config.Webhooks {
		webhook(c.Field("webhooks").Index(i), &config.Webhooks[i], &names)
	}
}

// MutatingWebhookConfiguration checks a configuration.
func MutatingWebhookConfiguration(c Cursor, config *api.MutatingWebhookConfiguration) {
	objectName(c, &config.ObjectMeta)
	var names Seen[string]
	for i := range config.Webhooks {
		c, hook := c.Field("webhooks").Index(i), &config.Webhooks[i]
		shared := asValidating(hook)
		webhook(c, &shared, &names)
		OneOfIfSet(c.Field("reinvocationPolicy"), hook.ReinvocationPolicy, api.IfNeededReinvocationPolicy, api.NeverReinvocationPolicy)
	}
}

// ValidatingWebhookConfigurationTransition checks the match conditions of an update.
func ValidatingWebhookConfigurationTransition(c Cursor, config, old *api.ValidatingWebhookConfiguration) {
	changedConditions(c, config.Webhooks, old.Webhooks, func(hook *api.ValidatingWebhook) []api.MatchCondition { return hook.MatchConditions })
}

// MutatingWebhookConfigurationTransition checks the match conditions of an update.
func MutatingWebhookConfigurationTransition(c Cursor, config, old *api.MutatingWebhookConfiguration) {
	changedConditions(c, config.Webhooks, old.Webhooks, func(hook *api.MutatingWebhook) []api.MatchCondition { return hook.MatchConditions })
}

// changedConditions checks the conditions of all webhooks, unless all are as they were.
func changedConditions[Hook any](c Cursor, hooks, old []Hook, of func(*Hook) []api.MatchCondition) {
	same := len(hooks) == len(old)
	for i := 0; same && i < len(hooks); i++ {
		same = sameConditions(of(&hooks[i]), of(&old[i]))
	}
	if same {
		return
	}
	var stored Seen[string]
	for i := range old {
		addConditions(&stored, of(&old[i]))
	}
	for i := range hooks {
		matchConditions(c.Field("webhooks").Index(i), of(&hooks[i]), &stored, false)
	}
}

// asValidating returns the fields that both sorts of webhook have.
func asValidating(hook *api.MutatingWebhook) api.ValidatingWebhook {
	return api.ValidatingWebhook{
		Name: hook.Name, ClientConfig: hook.ClientConfig, Rules: hook.Rules,
		FailurePolicy: hook.FailurePolicy, MatchPolicy: hook.MatchPolicy,
		NamespaceSelector: hook.NamespaceSelector, ObjectSelector: hook.ObjectSelector,
		SideEffects: hook.SideEffects, TimeoutSeconds: hook.TimeoutSeconds,
		AdmissionReviewVersions: hook.AdmissionReviewVersions, MatchConditions: hook.MatchConditions,
	}
}

func webhook(c Cursor, hook *api.ValidatingWebhook, names *Seen[string]) {
	if RequiredAs(c.Field("name"), hook.Name, DNSSubdomain) && strings.Count(hook.Name, ".") < 2 {
		c.Field("name").Invalid("webhook.name", hook.Name, `needs three or more parts, as in "check.example.com"`)
	}
	if hook.Name != "" {
		names.Unique(c.Field("name").Waive("webhook.repeatedName"), hook.Name)
	}
	clientConfig(c.Field("clientConfig"), &hook.ClientConfig)
	for i := range hook.Rules {
		rule(c.Field("rules").Index(i), &hook.Rules[i])
	}
	OneOfIfSet(c.Field("failurePolicy"), hook.FailurePolicy, api.Fail, api.Ignore)
	OneOfIfSet(c.Field("matchPolicy"), hook.MatchPolicy, api.Equivalent, api.Exact)
	webhookSelector(c.Field("namespaceSelector"), hook.NamespaceSelector)
	webhookSelector(c.Field("objectSelector"), hook.ObjectSelector)
	sideEffects(c.Field("sideEffects"), hook.SideEffects)
	if hook.TimeoutSeconds != nil {
		Between(c.Field("timeoutSeconds"), *hook.TimeoutSeconds, 1, 30)
	}
	reviewVersions(c.Field("admissionReviewVersions"), hook.AdmissionReviewVersions)
	if c.Creating() {
		matchConditions(c, hook.MatchConditions, nil, false)
	}
}

// webhookSelector lets any fault of an old selector excuse bad values, and nothing else.
func webhookSelector(c Cursor, selector *metav1.LabelSelector) {
	LabelSelector(c.Waive("webhook.selector"), selector)
	LabelSelectorShape(c, selector)
}

// sideEffects lets any fault of an old webhook's excuse the two classes that v1beta1 allowed.
func sideEffects(c Cursor, class *api.SideEffectClass) {
	var value api.SideEffectClass
	if class != nil {
		value = *class
	}
	check := func(c Cursor) {
		if Required(c, class) {
			OneOf(c, value, api.SideEffectClassNone, api.SideEffectClassNoneOnDryRun)
		}
	}
	check(c.Waive("webhook.sideEffects"))
	if value != api.SideEffectClassSome && value != api.SideEffectClassUnknown {
		check(c)
	}
}

func reviewVersions(c Cursor, versions []string) {
	if len(versions) == 0 {
		c.Required("webhook.reviewVersions", `list the versions of AdmissionReview that the webhook speaks, such as "v1"`)
		return
	}
	var seen Seen[string]
	for i, version := range versions {
		if seen.Add(version) {
			Is(c.Index(i), version, DNS1035Label)
		} else {
			c.Index(i).Invalid("webhook.repeatedReviewVersion", version, "is listed already")
		}
	}
	if !seen.Has("v1") && !seen.Has("v1beta1") {
		c.Waive("webhook.reviewVersions").Invalid("webhook.reviewVersions", versions, `the server speaks only "v1" and "v1beta1"; list one of them`)
	}
}
