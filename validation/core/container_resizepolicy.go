package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

// resizePolicy checks whether a container restarts when it is resized. Only a
// repeat has its item's index in the server's path.
func resizePolicy(c Cursor, policies []corev1.ContainerResizePolicy, spec *corev1.PodSpec) {
	if len(policies) == 0 {
		return
	}
	var names Seen[corev1.ResourceName]
	for i, policy := range policies {
		names.Unique(c.Index(i), policy.ResourceName)
		RequiredOneOf(c, policy.ResourceName, corev1.ResourceCPU, corev1.ResourceMemory)
		RequiredOneOf(c, policy.RestartPolicy, corev1.NotRequired, corev1.RestartContainer)
		if spec.RestartPolicy == corev1.RestartPolicyNever && policy.RestartPolicy != corev1.NotRequired {
			c.Invalid("container.resizeRestart", string(policy.RestartPolicy), "the pod's restartPolicy is Never, so a resize cannot restart a container; use NotRequired")
		}
	}
}

func initResizePolicy(c Cursor, container *corev1.Container) {
	if len(container.ResizePolicy) == 0 {
		return
	}
	const precedent = "container.sidecarResizePolicy"
	sidecar := podspec.IsSidecar(container)
	if sidecar && c.Since(featuregates.V1_32) {
		c.SetPrecedent(precedent)
	}
	if (c.Before(featuregates.V1_33) || !c.Enabled(featuregates.InPlacePodVerticalScaling)) && !c.HasPrecedent(precedent) {
		c.Invalid("container.initResizePolicy", Omitted, "an init container can have this since 1.33, with the gate InPlacePodVerticalScaling on")
	}
	for i, policy := range container.ResizePolicy {
		if policy.RestartPolicy == corev1.RestartContainer && !sidecar && c.Since(featuregates.V1_36) {
			c.Index(i).Field("restartPolicy").Waive("container.initResizeRestart").
				Invalid("container.initResizeRestart", string(policy.RestartPolicy), "only a sidecar can restart on a resize; use NotRequired")
		}
	}
}
