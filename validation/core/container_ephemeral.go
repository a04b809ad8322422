package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func ephemeralContainers(c Cursor, pod *podScope, others *Seen[string]) {
	if len(pod.spec.EphemeralContainers) == 0 {
		return
	}
	const rule, why = "container.notEphemeral", "an ephemeral container cannot have this"
	var names Seen[string]
	for i := range pod.spec.EphemeralContainers {
		c, ephemeral := c.Index(i), &pod.spec.EphemeralContainers[i]
		container := (*corev1.Container)(&ephemeral.EphemeralContainerCommon)
		anyContainer(c, container, pod)
		unpaddedImage(c.Field("image"), container.Image)
		if others.Has(container.Name) {
			others.Unique(c.Field("name"), container.Name)
		}
		names.Unique(c.Field("name"), container.Name)
		if target := ephemeral.TargetContainerName; target != "" && !others.Has(target) {
			c.Field("targetContainerName").NotFound("container.target", target, "name one of the pod's regular or init containers")
		}
		noProbesOrHooks(c, container, rule, why)
		resources := &container.Resources
		forbidSet(c, rule, why, // even an empty list or map counts
			setField{"ports", container.Ports != nil},
			setField{"resources", resources.Limits != nil || resources.Requests != nil || resources.Claims != nil},
			setField{"resizePolicy", container.ResizePolicy != nil},
			setField{"restartPolicy", container.RestartPolicy != nil},
			setField{"restartPolicyRules", container.RestartPolicyRules != nil})
		for j, mount := range container.VolumeMounts {
			forbidSet(c.Field("volumeMounts").Index(j), rule, why, setField{"subPath", mount.SubPath != ""}, setField{"subPathExpr", mount.SubPathExpr != ""})
		}
	}
}

// PodEphemeralContainers checks a Pod that is sent to the subresource ephemeralcontainers.
func PodEphemeralContainers(c Cursor, pod *corev1.Pod) {
	if isStaticPod(pod) {
		c.Field("").Forbidden("pod.static", "a static pod is run from its node's own manifest, so it cannot get ephemeral containers")
		return
	}
	Pod(c, pod)
}

// PodEphemeralContainersTransition checks an update of the subresource
// ephemeralcontainers, which can only add them.
func PodEphemeralContainersTransition(c Cursor, pod, old *corev1.Pod) {
	if isStaticPod(pod) {
		return
	}
	byName := make(map[string]*corev1.EphemeralContainer, len(pod.Spec.EphemeralContainers))
	for i := range pod.Spec.EphemeralContainers {
		byName[pod.Spec.EphemeralContainers[i].Name] = &pod.Spec.EphemeralContainers[i]
	}
	c = c.Field("spec").Field("ephemeralContainers")
	for i := range old.Spec.EphemeralContainers {
		before := &old.Spec.EphemeralContainers[i]
		if now := byName[before.Name]; now == nil {
			c.Forbidden("pod.ephemeralFixed", "%q is gone, and an ephemeral container cannot be removed", before.Name)
		} else if !Equal(now, before) {
			c.Forbidden("pod.ephemeralFixed", "an ephemeral container cannot be changed, and this update changes %s", Changes(c.Index(i), now, before))
		}
	}
}
