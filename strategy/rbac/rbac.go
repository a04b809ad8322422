// Package rbac holds the strategies of the rbac.authorization.k8s.io group.
// Whether a user may grant what a role holds is authorization, and is not checked.
package rbac

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/rbac/v1"
	rules "github.com/kubevet/kubevet/validation/rbac"
)

// Role is the strategy of a Role.
var Role = &strategy.Strategy[v1.Role]{Rules: rules.Role}

// ClusterRole is the strategy of a ClusterRole.
var ClusterRole = &strategy.Strategy[v1.ClusterRole]{ClusterScoped: true, Rules: rules.ClusterRole}

// RoleBinding is the strategy of a RoleBinding.
var RoleBinding = &strategy.Strategy[v1.RoleBinding]{
	Default:    v1.DefaultRoleBinding,
	Rules:      rules.RoleBinding,
	Transition: rules.RoleBindingTransition,
}

// ClusterRoleBinding is the strategy of a ClusterRoleBinding.
var ClusterRoleBinding = &strategy.Strategy[v1.ClusterRoleBinding]{
	ClusterScoped: true,
	Default:       v1.DefaultClusterRoleBinding,
	Rules:         rules.ClusterRoleBinding,
	Transition:    rules.ClusterRoleBindingTransition,
}
