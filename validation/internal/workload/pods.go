package workload

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// LongRunning checks that the pods of a template are not meant to end. The cursor is at the template.
func LongRunning(c Cursor, template *corev1.PodTemplateSpec) {
	c, spec := c.Field("spec"), &template.Spec
	if spec.RestartPolicy != corev1.RestartPolicyAlways {
		c.Field("restartPolicy").NotSupported("workload.restartPolicy", string(spec.RestartPolicy), `these pods are kept running, so use "Always"; a Job runs pods that end`)
	}
	if spec.ActiveDeadlineSeconds != nil {
		c.Field("activeDeadlineSeconds").Forbidden("workload.deadline", "these pods are kept running, so they take no deadline; a Job runs pods that end")
	}
}

// Replicas checks the counts that the status of every set of replicas has. The cursor is at the status.
func Replicas(c Cursor, observedGeneration int64, all, ready, available int32) {
	NonNegative(c.Field("observedGeneration"), observedGeneration)
	NonNegative(c.Field("replicas"), all)
	SomeReplicas(c.Field("readyReplicas"), ready, all)
	SomeReplicas(c.Field("availableReplicas"), available, all)
	if available > ready {
		c.Field("availableReplicas").Invalid("workload.availableReplicas", available, "only ready replicas can be available, and %d are ready", ready)
	}
}

// SomeReplicas checks a count of some of all replicas.
func SomeReplicas(c Cursor, n, all int32) {
	NonNegative(c, n)
	if n > all {
		c.Invalid("workload.replicaCount", n, "counts some of status.replicas, so it has to be %d or less", all)
	}
}
