package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// Node and its parts.
type (
	Node       = corev1.Node
	NodeSpec   = corev1.NodeSpec
	NodeStatus = corev1.NodeStatus
	Taint      = corev1.Taint
)

// DefaultNode fills in what a Node leaves out. It also makes podCIDR the first
// of podCIDRs; where they disagree, podCIDR wins.
func DefaultNode(env defaults.Env, node *Node) {
	spec, status := &node.Spec, &node.Status
	if spec.PodCIDR != "" && (len(spec.PodCIDRs) == 0 || spec.PodCIDRs[0] != spec.PodCIDR) {
		spec.PodCIDRs = []string{spec.PodCIDR}
	}
	if len(spec.PodCIDRs) > 0 {
		spec.PodCIDR = spec.PodCIDRs[0]
	}
	if status.Allocatable == nil || env.Stored && len(status.Allocatable) == 0 {
		status.Allocatable = status.Capacity.DeepCopy()
	}
	defaultResourceList(status.Capacity)
	defaultResourceList(status.Allocatable)
}
