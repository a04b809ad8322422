package admissionregistration_test

import (
	"testing"

	api "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/admissionregistration"
	"github.com/kubevet/kubevet/validation"
)

// Only URLs and CEL expressions allocate.
func TestValidObjectsAllocateNothing(t *testing.T) {
	meta := metav1.ObjectMeta{Name: "widgets"}
	rule := api.RuleWithOperations{
		Operations: []api.OperationType{api.Create, api.Update},
		Rule:       api.Rule{APIGroups: []string{"example.com"}, APIVersions: []string{"*"}, Resources: []string{"widgets", "widgets/*"}},
	}
	allocatesNothing(t, admissionregistration.MutatingWebhookConfiguration, &api.MutatingWebhookConfiguration{
		ObjectMeta: meta,
		Webhooks: []api.MutatingWebhook{{
			Name:                    "fill.example.com",
			ClientConfig:            api.WebhookClientConfig{Service: &api.ServiceReference{Namespace: "a", Name: "b", Path: new("/fill/widgets")}},
			Rules:                   []api.RuleWithOperations{rule},
			SideEffects:             new(api.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1"},
		}},
	})
	allocatesNothing(t, admissionregistration.ValidatingAdmissionPolicyBinding, &api.ValidatingAdmissionPolicyBinding{
		ObjectMeta: meta,
		Spec: api.ValidatingAdmissionPolicyBindingSpec{
			PolicyName:        "widgets",
			ParamRef:          &api.ParamRef{Name: "limits", ParameterNotFoundAction: new(api.DenyAction)},
			MatchResources:    &api.MatchResources{ResourceRules: []api.NamedRuleWithOperations{{RuleWithOperations: rule}}},
			ValidationActions: []api.ValidationAction{api.Deny, api.Audit},
		},
	})
}

func allocatesNothing[T any](t *testing.T, s *strategy.Strategy[T], obj *T) {
	t.Helper()
	if errs := s.Create(validation.Request{}, obj).Errors; len(errs) > 0 {
		t.Fatal(errs)
	}
	if n := testing.AllocsPerRun(20, func() { s.Validate(validation.Request{}, obj, nil) }); n > 0 {
		t.Errorf("validating a %T allocates %v times", obj, n)
	}
}
