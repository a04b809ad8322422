// Package v1 adds to the types of k8s.io/api/rbac/v1 what that package leaves
// out: their defaults. Its types are aliases, so either name will do.
package v1

import (
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds of the group, and their parts.
type (
	Role               = rbacv1.Role
	ClusterRole        = rbacv1.ClusterRole
	PolicyRule         = rbacv1.PolicyRule
	RoleBinding        = rbacv1.RoleBinding
	ClusterRoleBinding = rbacv1.ClusterRoleBinding
	RoleRef            = rbacv1.RoleRef
	Subject            = rbacv1.Subject
)

// DefaultRoleBinding fills in what a RoleBinding leaves out.
func DefaultRoleBinding(_ defaults.Env, binding *RoleBinding) {
	defaultGroups(&binding.RoleRef, binding.Subjects)
}

// DefaultClusterRoleBinding fills in what a ClusterRoleBinding leaves out.
func DefaultClusterRoleBinding(_ defaults.Env, binding *ClusterRoleBinding) {
	defaultGroups(&binding.RoleRef, binding.Subjects)
}

func defaultGroups(role *RoleRef, subjects []Subject) {
	defaults.Value(&role.APIGroup, rbacv1.GroupName)
	for i := range subjects {
		if subject := &subjects[i]; subject.Kind == rbacv1.UserKind || subject.Kind == rbacv1.GroupKind {
			defaults.Value(&subject.APIGroup, rbacv1.GroupName)
		}
	}
}
