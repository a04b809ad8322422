package admissionregistration

import (
	"strings"

	"github.com/google/cel-go/cel"
	api "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

const (
	maxAuditAnnotations = 20
	maxAuditExpression  = 5 * 1024
)

// ValidatingAdmissionPolicy checks a policy.
func ValidatingAdmissionPolicy(c Cursor, policy *api.ValidatingAdmissionPolicy) {
	objectName(c, &policy.ObjectMeta)
	c, spec := c.Field("spec"), &policy.Spec
	policyScope(c, spec.MatchConstraints, spec.ParamKind, spec.FailurePolicy)
	if len(spec.Validations) == 0 && len(spec.AuditAnnotations) == 0 {
		for _, name := range [...]string{"validations", "auditAnnotations"} {
			c.Field(name).Required("policy.empty", "a policy needs a validation or an audit annotation")
		}
	}
	for i := range spec.Validations {
		refusal(c.Field("validations").Index(i), &spec.Validations[i])
	}
	auditKeys(c.Field("auditAnnotations"), spec.AuditAnnotations, policy.Name)
	if c.Creating() {
		validatingExpressions(c, spec, &api.ValidatingAdmissionPolicySpec{})
	}
}

// ValidatingAdmissionPolicyTransition checks the expressions of an update.
func ValidatingAdmissionPolicyTransition(c Cursor, policy, old *api.ValidatingAdmissionPolicy) {
	validatingExpressions(c.Field("spec"), &policy.Spec, &old.Spec)
}

// refusal checks what a validation tells the client when it fails.
func refusal(c Cursor, validation *api.Validation) {
	if message := strings.TrimSpace(validation.Message); validation.Message != "" && (message == "" || strings.ContainsAny(message, "\r\n")) {
		c.Field("message").Invalid("policy.message", validation.Message, "has to be one line of text, or left out")
	}
	OneOfIfSet(c.Field("reason"), validation.Reason, metav1.StatusReasonForbidden, metav1.StatusReasonInvalid, metav1.StatusReasonRequestEntityTooLarge)
}

func auditKeys(c Cursor, annotations []api.AuditAnnotation, policy string) {
	if len(annotations) > maxAuditAnnotations {
		c.Invalid("policy.auditAnnotations", len(annotations), "the limit is %d", maxAuditAnnotations)
	}
	var keys Seen[string]
	for i, annotation := range annotations {
		c := c.Index(i).Field("key")
		if key := policy + "/" + annotation.Key; !LabelKey.Valid(key) {
			c.Invalid("policy.auditKey", annotation.Key, "is logged as %q, which has to be %s", key, PrefixedLabelKey.Want)
		}
		keys.Unique(c, annotation.Key)
	}
}

// validatingExpressions counts an expression as stored if old has it in the same role.
func validatingExpressions(c Cursor, spec, old *api.ValidatingAdmissionPolicySpec) {
	policyConditions(c, spec.MatchConditions, old.MatchConditions, spec.ParamKind, old.ParamKind)
	s := newScope(c, spec.Variables, spec.ParamKind, false)
	validations(c, s, spec.Validations, old.Validations)
	auditValues(c.Field("auditAnnotations"), s, spec.AuditAnnotations, old.AuditAnnotations)
}

// validations checks the variables too. The cursor is at the spec.
func validations(c Cursor, s *scope, validations, old []api.Validation) {
	var checks, messages Seen[string]
	for i := range old {
		checks.Add(old[i].Expression)
		messages.Add(old[i].MessageExpression)
	}
	s.checkVariables(&checks)
	messageInputs := s.inputs
	messageInputs.HasAuthorizer = false
	for i := range validations {
		c, check, message := c.Field("validations").Index(i), validations[i].Expression, validations[i].MessageExpression
		if Required(c.Field("expression"), strings.TrimSpace(check)) {
			compile(c.Field("expression"), s.compiler(checks.Has(check)), s.inputs, check, cel.BoolType)
		}
		if message != "" {
			compile(c.Field("messageExpression"), s.compiler(messages.Has(message)), messageInputs, message, cel.StringType)
		}
	}
}

func auditValues(c Cursor, s *scope, annotations, old []api.AuditAnnotation) {
	var stored Seen[string]
	for i := range old {
		stored.Add(old[i].ValueExpression)
	}
	for i := range annotations {
		c, value := c.Index(i).Field("valueExpression"), annotations[i].ValueExpression
		if trimmed := strings.TrimSpace(value); len(trimmed) > maxAuditExpression {
			c.Required("policy.auditValueLength", "is %d bytes long; the limit is %d", len(trimmed), maxAuditExpression)
		} else if Required(c, trimmed) {
			compile(c, s.compiler(stored.Has(value)), s.inputs, value, cel.StringType, cel.NullType)
		}
	}
}
