// Package rbac holds the rules of the rbac.authorization.k8s.io group. Run one
// with [validation.Check], or all of a kind's through its strategy.
package rbac

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
	"github.com/kubevet/kubevet/validation/internal/markers"
)

// Role checks a Role.
func Role(c Cursor, role *rbacv1.Role) {
	ObjectName(c, &role.ObjectMeta, name)
	for i := range role.Rules {
		c, rule := c.Field("rules").Index(i), &role.Rules[i]
		policyRule(c, rule)
		if len(rule.NonResourceURLs) > 0 {
			c.Field("nonResourceURLs").Invalid("role.nonResourceURLs", rule.NonResourceURLs, "these belong to no namespace; grant them in a ClusterRole")
		}
	}
}

// ClusterRole checks a ClusterRole.
func ClusterRole(c Cursor, role *rbacv1.ClusterRole) {
	ObjectName(c, &role.ObjectMeta, name)
	for i := range role.Rules {
		policyRule(c.Field("rules").Index(i), &role.Rules[i])
	}
	if role.AggregationRule == nil {
		return
	}
	c, selectors := c.Field("aggregationRule").Field("clusterRoleSelectors"), role.AggregationRule.ClusterRoleSelectors
	NotEmpty(c, len(selectors))
	for i := range selectors {
		c, before := c.Index(i), c.ErrorCount()
		LabelSelectorShape(common.Earns(c, "clusterRole.selectorValues"), &selectors[i])
		LabelSelectorValues(c.Waive("clusterRole.selectorValues"), &selectors[i])
		if c.ErrorCount() > before {
			c.Invalid("clusterRole.selector", Omitted, "this selector cannot be used to find roles")
		}
	}
}

// RoleBinding checks a RoleBinding.
func RoleBinding(c Cursor, binding *rbacv1.RoleBinding) {
	ObjectName(c, &binding.ObjectMeta, name)
	roleRef(c.Field("roleRef"), &binding.RoleRef, "Role", "ClusterRole")
	Required(markers.Ratchet(c.Field("roleRef")).Field("name"), binding.RoleRef.Name)
	for i := range binding.Subjects {
		c, who := c.Field("subjects").Index(i), &binding.Subjects[i]
		Required(markers.Ratchet(c).Field("name"), who.Name)
		subject(c, who)
	}
}

// ClusterRoleBinding checks a ClusterRoleBinding.
func ClusterRoleBinding(c Cursor, binding *rbacv1.ClusterRoleBinding) {
	ObjectName(c, &binding.ObjectMeta, name)
	roleRef(c.Field("roleRef"), &binding.RoleRef, "ClusterRole")
	Required(c.Field("roleRef").Field("name"), binding.RoleRef.Name)
	for i := range binding.Subjects {
		c, who := c.Field("subjects").Index(i), &binding.Subjects[i]
		Required(c.Field("name"), who.Name)
		if subject(c, who); who.Kind == rbacv1.ServiceAccountKind {
			Required(c.Field("namespace"), who.Namespace)
		}
	}
}

// RoleBindingTransition keeps a binding to its role.
func RoleBindingTransition(c Cursor, binding, old *rbacv1.RoleBinding) {
	sameRole(c.Field("roleRef"), &binding.RoleRef, &old.RoleRef)
}

// ClusterRoleBindingTransition keeps a binding to its role.
func ClusterRoleBindingTransition(c Cursor, binding, old *rbacv1.ClusterRoleBinding) {
	sameRole(c.Field("roleRef"), &binding.RoleRef, &old.RoleRef)
}

func sameRole(c Cursor, role, old *rbacv1.RoleRef) {
	if c.Before(featuregates.V1_37) {
		common.Unchanged(c, role, old)
	} else {
		Immutable(c, role, old)
	}
}

// name is a path segment, except that a generateName has to be one in full.
var name = &Format{Rule: PathSegment.Rule, Want: PathSegment.Want, Valid: PathSegment.Valid}

func policyRule(c Cursor, rule *rbacv1.PolicyRule) {
	NotEmpty(c.Field("verbs"), len(rule.Verbs))
	switch {
	case len(rule.NonResourceURLs) == 0:
		if len(rule.APIGroups) == 0 {
			c.Field("apiGroups").Required("role.apiGroups", `name the groups of the resources; the core group is ""`)
		}
		NotEmpty(c.Field("resources"), len(rule.Resources))
	case len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) > 0:
		c.Field("nonResourceURLs").Invalid("role.mixedRule", rule.NonResourceURLs, "a rule is about resources or about URLs; make it two rules")
	}
}

func roleRef(c Cursor, role *rbacv1.RoleRef, kinds ...string) {
	OneOf(c.Field("apiGroup"), role.APIGroup, rbacv1.GroupName)
	OneOf(c.Field("kind"), role.Kind, kinds...)
	IsOrEmpty(c.Field("name"), role.Name, PathSegment)
}

func subject(c Cursor, subject *rbacv1.Subject) {
	switch {
	case !OneOf(c.Field("kind"), subject.Kind, rbacv1.ServiceAccountKind, rbacv1.UserKind, rbacv1.GroupKind):
	case subject.Kind == rbacv1.ServiceAccountKind:
		IsOrEmpty(c.Field("name"), subject.Name, DNSSubdomain)
		OneOf(c.Field("apiGroup"), subject.APIGroup, "")
	default:
		OneOf(c.Field("apiGroup"), subject.APIGroup, rbacv1.GroupName)
	}
}
