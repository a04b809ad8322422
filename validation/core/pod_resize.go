package core

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
)

// PodResizeTransition checks an update of the subresource resize.
func PodResizeTransition(c Cursor, pod, old *corev1.Pod) {
	if _, static := old.Annotations[corev1.MirrorPodAnnotationKey]; static {
		c.Field("").Forbidden("pod.static", "a static pod is run from its node's own manifest, so it cannot be resized")
		return
	}
}

func sameQOSClass(c Cursor, pod, old *corev1.Pod) {
	gates := c.Request().Gates
	before := cmp.Or(old.Status.QOSClass, v1.QOSClass(gates, &old.Spec))
	if class := v1.QOSClass(gates, &pod.Spec); class != before {
		c.Invalid("pod.qosChanged", string(class), "a resize has to keep the pod's QoS class, %s", before)
	}
}

// withSizes returns a copy of the containers with the old ones' cpu and memory.
func withSizes(containers, old []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range min(len(containers), len(old)) {
		containers[i].Resources = withSize(containers[i].Resources, old[i].Resources)
	}
	return containers
}

func withSize(r, old corev1.ResourceRequirements) corev1.ResourceRequirements {
	revert := func(list, old corev1.ResourceList) corev1.ResourceList {
		reverted := corev1.ResourceList{}
		maps.Copy(reverted, list)
		for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			delete(reverted, name)
			if amount, found := old[name]; found {
				reverted[name] = amount
			}
		}
		return reverted
	}
	r.Limits, r.Requests = revert(r.Limits, old.Limits), revert(r.Requests, old.Requests)
	return r
}
