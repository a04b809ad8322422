package admissionregistration

import (
	"slices"
	"strings"

	api "k8s.io/api/admissionregistration/v1"

	. "github.com/kubevet/kubevet/validation"
)

// matchResources checks the requests that a policy or binding selects.
func matchResources(c Cursor, match *api.MatchResources) {
	if Required(c.Field("matchPolicy"), match.MatchPolicy) {
		OneOf(c.Field("matchPolicy"), *match.MatchPolicy, api.Equivalent, api.Exact)
	}
	Required(c.Field("namespaceSelector"), match.NamespaceSelector)
	LabelSelector(c.Field("namespaceSelector"), match.NamespaceSelector)
	Required(c.Field("objectSelector"), match.ObjectSelector)
	LabelSelector(c.Field("objectSelector"), match.ObjectSelector)
	namedRules(c.Field("resourceRules"), match.ResourceRules)
	namedRules(c.Field("excludeResourceRules"), match.ExcludeResourceRules)
}

// mutableOperations checks that a mutating policy or binding selects no deletion. The path has no indices.
func mutableOperations(c Cursor, match *api.MatchResources) {
	c = c.Field("resourceRules").Field("operations")
	for i := range match.ResourceRules {
		for _, operation := range match.ResourceRules[i].Operations {
			OneOf(c, operation, api.Create, api.Update, api.Connect, api.OperationAll)
		}
	}
}

func namedRules(c Cursor, rules []api.NamedRuleWithOperations) {
	for i := range rules {
		c := c.Index(i)
		var names Seen[string]
		for j, name := range rules[i].ResourceNames {
			c := c.Field("resourceNames").Index(j)
			Is(c, name, PathSegment)
			names.Unique(c, name)
		}
		rule(c, &rules[i].RuleWithOperations)
	}
}

func rule(c Cursor, rule *api.RuleWithOperations) {
	someOrAll(c.Field("operations"), rule.Operations)
	for i, operation := range rule.Operations {
		OneOf(c.Field("operations").Index(i), operation, api.Create, api.Update, api.Delete, api.Connect, api.OperationAll)
	}
	someOrAll(c.Field("apiGroups"), rule.APIGroups)
	someOrAll(c.Field("apiVersions"), rule.APIVersions)
	for i, version := range rule.APIVersions {
		Required(c.Field("apiVersions").Index(i), version)
	}
	resources(c.Field("resources"), rule.Resources)
	OneOfIfSet(c.Field("scope"), rule.Scope, api.ClusterScope, api.NamespacedScope, api.AllScopes)
}

func someOrAll[S ~string](c Cursor, values []S) {
	if NotEmpty(c, len(values)) && len(values) > 1 && slices.Contains(values, "*") {
		c.Invalid("admission.wildcard", values, `"*" covers everything, so it has to stand alone`)
	}
}

// resources finds names that a wildcard covers. As on the server, most count
// only if they come after the wildcard.
func resources(c Cursor, names []string) {
	NotEmpty(c, len(names))
	var wholeResources, wholeSubresources Seen[string]
	var lastPlain string
	for i, name := range names {
		c := c.Index(i)
		if !Required(c, name) {
			continue
		}
		resource, subresource, nested := strings.Cut(name, "/")
		if !nested {
			lastPlain = name
			continue
		}
		if wholeResources.Has(resource) || wholeSubresources.Has(subresource) {
			c.Invalid("admission.coveredResource", name, "an earlier wildcard covers it already")
		}
		if subresource == "*" {
			wholeResources.Add(resource)
		}
		if resource == "*" {
			wholeSubresources.Add(subresource)
		}
	}
	if len(names) > 1 && slices.Contains(names, "*/*") {
		c.Invalid("admission.wildcard", names, `"*/*" covers everything, so it has to stand alone`)
	}
	if lastPlain != "*" && slices.Contains(names, "*") {
		c.Invalid("admission.wildcard", names, `"*" covers %q already; only subresources can stand beside it`, lastPlain)
	}
}
