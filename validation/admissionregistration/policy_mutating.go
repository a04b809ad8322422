package admissionregistration

import (
	"strings"

	"github.com/google/cel-go/cel"
	api "k8s.io/api/admissionregistration/v1"

	. "github.com/kubevet/kubevet/validation"
)

// MutatingAdmissionPolicy checks a policy.
func MutatingAdmissionPolicy(c Cursor, policy *api.MutatingAdmissionPolicy) {
	objectName(c, &policy.ObjectMeta)
	c, spec := c.Field("spec"), &policy.Spec
	policyScope(c, spec.MatchConstraints, spec.ParamKind, spec.FailurePolicy)
	if spec.MatchConstraints != nil {
		mutableOperations(c.Field("matchConstraints"), spec.MatchConstraints)
	}
	RequiredOneOf(c.Field("reinvocationPolicy"), spec.ReinvocationPolicy, api.IfNeededReinvocationPolicy, api.NeverReinvocationPolicy)
	NotEmpty(c.Field("mutations"), len(spec.Mutations))
	for i := range spec.Mutations {
		c, mutation := c.Field("mutations").Index(i), &spec.Mutations[i]
		if RequiredOneOf(c.Field("patchType"), mutation.PatchType, api.PatchTypeApplyConfiguration, api.PatchTypeJSONPatch) {
			patchMember(c.Field("applyConfiguration"), mutation.ApplyConfiguration != nil, mutation.PatchType, api.PatchTypeApplyConfiguration)
			patchMember(c.Field("jsonPatch"), mutation.JSONPatch != nil, mutation.PatchType, api.PatchTypeJSONPatch)
		}
	}
	if c.Creating() {
		mutatingExpressions(c, spec, &api.MutatingAdmissionPolicySpec{})
	}
}

// MutatingAdmissionPolicyTransition checks the expressions of an update.
func MutatingAdmissionPolicyTransition(c Cursor, policy, old *api.MutatingAdmissionPolicy) {
	mutatingExpressions(c.Field("spec"), &policy.Spec, &old.Spec)
}

func patchMember(c Cursor, set bool, chosen, own api.PatchType) {
	if chosen == own && !set {
		c.Required("policy.patchType", "patchType %s needs this field", chosen)
	} else if chosen != own && set {
		c.Invalid("policy.patchType", Omitted, "goes only with patchType %s, not %s", own, chosen)
	}
}

// mutatingExpressions counts a JSON patch as new even if an update keeps it, as the server does.
func mutatingExpressions(c Cursor, spec, old *api.MutatingAdmissionPolicySpec) {
	policyConditions(c, spec.MatchConditions, old.MatchConditions, spec.ParamKind, old.ParamKind)
	s := newScope(c, spec.Variables, spec.ParamKind, true)
	s.checkVariables(new(Seen[string]))
	inputs := s.inputs
	inputs.HasPatchTypes = true
	var stored Seen[string]
	for _, mutation := range old.Mutations {
		if mutation.ApplyConfiguration != nil {
			stored.Add(mutation.ApplyConfiguration.Expression)
		}
	}
	patch := func(c Cursor, text string, result *cel.Type) {
		if c, text := c.Field("expression"), strings.TrimSpace(text); Required(c, text) {
			compile(c, s.compiler(stored.Has(text)), inputs, text, result)
		}
	}
	for i, mutation := range spec.Mutations {
		switch c := c.Field("mutations").Index(i); {
		case mutation.PatchType == api.PatchTypeApplyConfiguration && mutation.ApplyConfiguration != nil:
			patch(c.Field("applyConfiguration"), mutation.ApplyConfiguration.Expression, cel.ObjectType("Object"))
		case mutation.PatchType == api.PatchTypeJSONPatch && mutation.JSONPatch != nil:
			patch(c.Field("jsonPatch"), mutation.JSONPatch.Expression, cel.ListType(cel.ObjectType("JSONPatch")))
		}
	}
}
