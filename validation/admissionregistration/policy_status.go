package admissionregistration

import (
	"strings"

	api "k8s.io/api/admissionregistration/v1"
	"k8s.io/client-go/util/jsonpath"

	. "github.com/kubevet/kubevet/validation"
)

// ValidatingAdmissionPolicyStatus checks the status of a policy.
func ValidatingAdmissionPolicyStatus(c Cursor, policy *api.ValidatingAdmissionPolicy) {
	c, status := c.Field("status"), &policy.Status
	Conditions(c.Field("conditions"), status.Conditions)
	if status.TypeChecking == nil {
		return
	}
	for i, warning := range status.TypeChecking.ExpressionWarnings {
		c := c.Field("typeChecking").Field("expressionWarnings").Index(i)
		Required(c.Field("warning"), warning.Warning)
		if path := strings.TrimSpace(warning.FieldRef); Required(c.Field("fieldRef"), path) {
			if _, err := jsonpath.Parse("fieldRef", "{"+path+"}"); err != nil {
				c.Field("fieldRef").Invalid("policy.fieldRef", path, `has to be a JSONPath such as "spec.validations[0].expression": %v`, err)
			}
		}
	}
}
