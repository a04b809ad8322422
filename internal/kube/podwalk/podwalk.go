// Package podwalk takes a cursor to the parts of a pod that stand in several lists.
package podwalk

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// Containers calls visit for a pod's init, regular and ephemeral containers,
// with the cursor at each. The cursor that it is given is at the pod's spec.
func Containers(c Cursor, spec *corev1.PodSpec, visit func(Cursor, *corev1.Container)) {
	for i := range spec.InitContainers {
		visit(c.Field("initContainers").Index(i), &spec.InitContainers[i])
	}
	for i := range spec.Containers {
		visit(c.Field("containers").Index(i), &spec.Containers[i])
	}
	for i := range spec.EphemeralContainers {
		visit(c.Field("ephemeralContainers").Index(i), (*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
	}
}

// ContainerStatuses is [Containers] for a pod's status, which the cursor is at.
func ContainerStatuses(c Cursor, status *corev1.PodStatus, visit func(Cursor, *corev1.ContainerStatus)) {
	for i := range status.InitContainerStatuses {
		visit(c.Field("initContainerStatuses").Index(i), &status.InitContainerStatuses[i])
	}
	for i := range status.ContainerStatuses {
		visit(c.Field("containerStatuses").Index(i), &status.ContainerStatuses[i])
	}
	for i := range status.EphemeralContainerStatuses {
		visit(c.Field("ephemeralContainerStatuses").Index(i), &status.EphemeralContainerStatuses[i])
	}
}

// AffinityTerms calls visit for every term of a pod's affinity and
// anti-affinity to other pods. The cursor is at the affinity, which may be nil.
func AffinityTerms(c Cursor, affinity *corev1.Affinity, visit func(Cursor, *corev1.PodAffinityTerm)) {
	terms := func(name string, of *corev1.PodAffinity) {
		if of == nil {
			return
		}
		c := c.Field(name)
		for i := range of.RequiredDuringSchedulingIgnoredDuringExecution {
			visit(c.Field("requiredDuringSchedulingIgnoredDuringExecution").Index(i), &of.RequiredDuringSchedulingIgnoredDuringExecution[i])
		}
		for i := range of.PreferredDuringSchedulingIgnoredDuringExecution {
			visit(c.Field("preferredDuringSchedulingIgnoredDuringExecution").Index(i).Field("podAffinityTerm"), &of.PreferredDuringSchedulingIgnoredDuringExecution[i].PodAffinityTerm)
		}
	}
	if affinity != nil {
		terms("podAffinity", affinity.PodAffinity)
		terms("podAntiAffinity", (*corev1.PodAffinity)(affinity.PodAntiAffinity))
	}
}
