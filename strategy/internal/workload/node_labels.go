package workload

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// WarnRetiredNodeLabel advises against selecting nodes by a label that has a successor.
func WarnRetiredNodeLabel(c Cursor, key string) {
	var successor string
	switch key {
	case "beta.kubernetes.io/arch":
		successor = corev1.LabelArchStable
	case "beta.kubernetes.io/os":
		successor = corev1.LabelOSStable
	case corev1.LabelInstanceType:
		successor = corev1.LabelInstanceTypeStable
	case corev1.LabelFailureDomainBetaRegion:
		successor = corev1.LabelTopologyRegion
	case corev1.LabelFailureDomainBetaZone:
		successor = corev1.LabelTopologyZone
	case "node-role.kubernetes.io/master":
		successor = "node-role.kubernetes.io/control-plane"
	default:
		return
	}
	c.Warn("node.retiredLabel", "the node label %s is deprecated; use %s", key, successor)
}
