// Package flowcontrol holds the rules of the flowcontrol.apiserver.k8s.io group.
// Run one with [validation.Check], or all of a kind's through its strategy.
package flowcontrol

import (
	"slices"
	"strings"

	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	"k8s.io/apiserver/pkg/apis/flowcontrol/bootstrap"

	. "github.com/kubevet/kubevet/validation"
)

const everything = "*"

// FlowSchema checks a FlowSchema.
func FlowSchema(c Cursor, schema *flowcontrolv1.FlowSchema) {
	ObjectName(c, &schema.ObjectMeta, DNSSubdomain)
	FlowSchemaStatus(c, schema)
	c, spec := c.Field("spec"), &schema.Spec
	if c := c.Field("matchingPrecedence"); Between(c, spec.MatchingPrecedence, 1, flowcontrolv1.FlowSchemaMaxMatchingPrecedence) &&
		spec.MatchingPrecedence == 1 && schema.Name != flowcontrolv1.FlowSchemaNameExempt {
		c.Invalid("flowSchema.firstPrecedence", spec.MatchingPrecedence, `the schema "exempt" comes first; use 2 or more`)
	}
	if method := spec.DistinguisherMethod; method != nil {
		OneOf(c.Field("distinguisherMethod").Field("type"), method.Type,
			flowcontrolv1.FlowDistinguisherMethodByNamespaceType, flowcontrolv1.FlowDistinguisherMethodByUserType)
	}
	RequiredAs(c.Field("priorityLevelConfiguration").Field("name"), spec.PriorityLevelConfiguration.Name, DNSSubdomain)
	for i := range spec.Rules {
		flowRule(c.Field("rules").Index(i), &spec.Rules[i])
	}
	for _, builtIn := range bootstrap.MandatoryFlowSchemas {
		if schema.Name == builtIn.Name && !Equal(spec, &builtIn.Spec) {
			c.Invalid("flowSchema.mandatory", Omitted, "the server fixes the schema %q, and this differs in %s", schema.Name, Changes(c, spec, &builtIn.Spec))
		}
	}
}

// FlowSchemaStatus checks a FlowSchema's status.
func FlowSchemaStatus(c Cursor, schema *flowcontrolv1.FlowSchema) {
	var types Seen[flowcontrolv1.FlowSchemaConditionType]
	for i, condition := range schema.Status.Conditions {
		c := c.Field("status").Field("conditions").Index(i).Field("type")
		types.Unique(c, condition.Type)
		Required(c, condition.Type)
	}
}

func flowRule(c Cursor, rule *flowcontrolv1.PolicyRulesWithSubjects) {
	NotEmpty(c.Field("subjects"), len(rule.Subjects))
	for i := range rule.Subjects {
		subject(c.Field("subjects").Index(i), &rule.Subjects[i])
	}
	if len(rule.ResourceRules)+len(rule.NonResourceRules) == 0 {
		c.Required("flowSchema.emptyRule", "a rule needs resourceRules or nonResourceRules")
	}
	for i := range rule.ResourceRules {
		resourceRule(c.Field("resourceRules").Index(i), &rule.ResourceRules[i])
	}
	for i, urls := range rule.NonResourceRules {
		c := c.Field("nonResourceRules").Index(i)
		verbs(c.Field("verbs"), urls.Verbs)
		if c := c.Field("nonResourceURLs"); listsSome(c, urls.NonResourceURLs) {
			for j, url := range urls.NonResourceURLs {
				Is(c.Index(j), url, urlPattern)
			}
		}
	}
}

func subject(c Cursor, subject *flowcontrolv1.Subject) {
	kind := subject.Kind
	if !OneOf(c.Field("kind"), kind, flowcontrolv1.SubjectKindGroup, flowcontrolv1.SubjectKindServiceAccount, flowcontrolv1.SubjectKindUser) {
		return
	}
	if c := c.Field("user"); member(c, subject.User != nil, kind == flowcontrolv1.SubjectKindUser, string(kind)) {
		Required(c.Field("name"), subject.User.Name)
	}
	if c := c.Field("group"); member(c, subject.Group != nil, kind == flowcontrolv1.SubjectKindGroup, string(kind)) {
		Required(c.Field("name"), subject.Group.Name)
	}
	if c, account := c.Field("serviceAccount"), subject.ServiceAccount; member(c, account != nil, kind == flowcontrolv1.SubjectKindServiceAccount, string(kind)) {
		RequiredAs(c.Field("namespace"), account.Namespace, DNSLabel)
		if account.Name != everything {
			RequiredAs(c.Field("name"), account.Name, DNSSubdomain)
		}
	}
}

// member checks that a union's member is set just if it is the chosen one, and reports whether it is both.
func member(c Cursor, isSet, chosen bool, choice string) bool {
	if chosen && !isSet {
		c.Required("union.chosen", "has to be set for %s", choice)
	} else if isSet && !chosen {
		c.Forbidden("union.other", "does not go with %q; leave it out", choice)
	}
	return isSet && chosen
}

func resourceRule(c Cursor, rule *flowcontrolv1.ResourcePolicyRule) {
	verbs(c.Field("verbs"), rule.Verbs)
	listsSome(c.Field("apiGroups"), rule.APIGroups)
	listsSome(c.Field("resources"), rule.Resources)
	if c := c.Field("namespaces"); (len(rule.Namespaces) > 0 || !rule.ClusterScope) && listsSome(c, rule.Namespaces) {
		for i, namespace := range rule.Namespaces {
			Is(c.Index(i), namespace, DNSLabel)
		}
	}
}

func verbs(c Cursor, verbs []string) {
	if listsSome(c, verbs) {
		for _, verb := range verbs {
			OneOf(c, verb, "create", "delete", "deletecollection", "get", "list", "patch", "proxy", "update", "watch")
		}
	}
}

// listsSome checks a list that may be "*" alone, and reports whether it names its items instead.
func listsSome(c Cursor, list []string) bool {
	all := slices.Contains(list, everything)
	if all && len(list) > 1 {
		c.Invalid("flowSchema.wildcard", list, `"*" covers everything, and has to stand alone`)
	}
	return NotEmpty(c, len(list)) && !all
}

var urlPattern = &Format{
	Rule: "flowSchema.url",
	Want: `a path such as "/healthz" or "/apis/*", with no spaces, no "//", and "*" only as its last segment`,
	Valid: func(url string) bool {
		return strings.HasPrefix(url, "/") && !strings.Contains(url, "//") && !strings.ContainsAny(strings.TrimSuffix(url, "/*"), " *")
	},
}
