package admissionregistration

import (
	"strings"

	api "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	. "github.com/kubevet/kubevet/validation"
)

// policyScope checks what both sorts of policy say about the requests that they see, and their parameters.
func policyScope(c Cursor, match *api.MatchResources, params *api.ParamKind, onFailure *api.FailurePolicyType) {
	if Required(c.Field("matchConstraints"), match) {
		matchResources(c.Field("matchConstraints"), match)
		NotEmpty(c.Field("matchConstraints").Field("resourceRules"), len(match.ResourceRules))
	}
	if params != nil {
		paramKind(c.Field("paramKind"), params)
	}
	if Required(c.Field("failurePolicy"), onFailure) {
		OneOf(c.Field("failurePolicy"), *onFailure, api.Fail, api.Ignore)
	}
}

func paramKind(c Cursor, params *api.ParamKind) {
	RequiredAs(c.Field("apiVersion"), params.APIVersion, paramVersion)
	RequiredAs(c.Field("kind"), params.Kind, paramKindName)
}

var paramVersion = &Format{
	Rule: "policy.paramVersion",
	Want: `a lower-case version with its group, if it has one, as in "v1" or "example.com/v1"`,
	Valid: func(s string) bool {
		gv, err := schema.ParseGroupVersion(s)
		return err == nil && DNS1035Label.Valid(gv.Version) && (gv.Group == "" || DNSSubdomain.Valid(gv.Group))
	},
}

var paramKindName = &Format{
	Rule:  "policy.paramKind",
	Want:  "1 to 63 letters, digits and '-', with a letter first and no '-' last",
	Valid: func(s string) bool { return DNS1035Label.Valid(strings.ToLower(s)) },
}
