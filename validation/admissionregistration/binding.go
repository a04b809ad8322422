package admissionregistration

import (
	api "k8s.io/api/admissionregistration/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// ValidatingAdmissionPolicyBinding checks a binding.
func ValidatingAdmissionPolicyBinding(c Cursor, binding *api.ValidatingAdmissionPolicyBinding) {
	objectName(c, &binding.ObjectMeta)
	c, spec := c.Field("spec"), &binding.Spec
	RequiredAs(c.Field("policyName"), spec.PolicyName, DNSSubdomain)
	paramRef(c.Field("paramRef"), spec.ParamRef)
	validationActions(c.Field("validationActions"), spec.ValidationActions)
	switch {
	case spec.MatchResources == nil:
	case c.Before(featuregates.V1_32):
		matchResources(c.Field("matchResouces"), spec.MatchResources) // the server's spelling
	default:
		matchResources(c.Field("matchResources"), spec.MatchResources)
	}
}

// MutatingAdmissionPolicyBinding checks a binding.
func MutatingAdmissionPolicyBinding(c Cursor, binding *api.MutatingAdmissionPolicyBinding) {
	objectName(c, &binding.ObjectMeta)
	c, spec := c.Field("spec"), &binding.Spec
	RequiredAs(c.Field("policyName"), spec.PolicyName, DNSSubdomain)
	paramRef(c.Field("paramRef"), spec.ParamRef)
	if spec.MatchResources != nil {
		matchResources(c.Field("matchResources"), spec.MatchResources)
		mutableOperations(c.Field("matchResources"), spec.MatchResources)
	}
}

func paramRef(c Cursor, ref *api.ParamRef) {
	if ref == nil {
		return
	}
	Is(c.Field("name"), ref.Name, PathSegment)
	LabelSelector(c.Field("selector"), ref.Selector)
	switch Count(ref.Name != "", ref.Selector != nil) {
	case 0:
		c.Required("binding.params", "choose the parameters by name or by selector")
	case 2:
		for _, name := range [...]string{"name", "selector"} {
			c.Field(name).Forbidden("binding.params", "choose the parameters by name or by selector, not both")
		}
	}
	var action api.ParameterNotFoundActionType
	if ref.ParameterNotFoundAction != nil {
		action = *ref.ParameterNotFoundAction
	}
	RequiredOneOf(c.Field("parameterNotFoundAction"), action, api.AllowAction, api.DenyAction)
}

func validationActions(c Cursor, actions []api.ValidationAction) {
	NotEmpty(c, len(actions))
	var seen Seen[api.ValidationAction]
	for i, action := range actions {
		OneOf(c.Index(i), action, api.Deny, api.Warn, api.Audit)
		seen.Unique(c.Index(i), action)
	}
	if seen.Has(api.Deny) && seen.Has(api.Warn) {
		c.Invalid("binding.denyAndWarn", actions, "a refusal tells the client already; choose Deny or Warn")
	}
}
