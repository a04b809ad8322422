package core

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

// sameContainers checks that a resize names the containers that the pod has, in their order.
func sameContainers(c Cursor, containers, old []corev1.Container) bool {
	if !sameContainerCount(c, containers, old) {
		return false
	}
	same := true
	for i := range containers {
		if containers[i].Name != old[i].Name {
			same = false
			c.Index(i).Field("name").Forbidden("pod.containersFixed", "a resize cannot rename or reorder containers; this was %q", old[i].Name)
		}
	}
	return same
}

// containerResize checks the resize of a container. Any other change is reported at blame.
func containerResize(c, blame Cursor, container, old *corev1.Container) {
	nothingRemoved(c.Field("resources"), &container.Resources, &old.Resources)
	if c.Since(featuregates.V1_33) && c.Before(featuregates.V1_34) {
		memoryLimitResize(c.Field("resources").Field("limits").Key("memory"), container, old)
	}
	rest := *container
	rest.Resources = withSize(c, container.Resources, old.Resources)
	if c.Before(featuregates.V1_33) {
		rest.ResizePolicy = old.ResizePolicy
	}
	if c.Before(featuregates.V1_37) {
		rest.Resources.Claims = nil // so the server lets claims be added, but not kept
	}
	if !Equal(&rest, old) {
		onlySizes(blame, Changes(c, &rest, old))
	}
}

func initContainerResize(c, spec Cursor, container, old *corev1.Container) {
	sidecar, changed := podspec.IsSidecar(container), !Equal(container, old)
	switch {
	case c.Before(featuregates.V1_33): // what was sent for it is ignored
	case !sidecar && !c.Enabled(featuregates.InPlacePodVerticalScalingInitContainers):
		if changed {
			spec.Forbidden("pod.resizeInit", "only a sidecar among the init containers can be resized, and this changes %s", Changes(c, container, old))
		}
	case c.Before(featuregates.V1_36):
		containerResize(c, spec, container, old)
	default:
		containerResize(c, c, container, old)
		if changed && !sidecar && (restartsOnResize(container, corev1.ResourceCPU) || restartsOnResize(container, corev1.ResourceMemory)) {
			c.Forbidden("pod.resizeInit", "an init container whose resizePolicy is RestartContainer can be resized only as a sidecar")
		}
	}
}

func memoryLimitResize(c Cursor, container, old *corev1.Container) {
	limit, limited := container.Resources.Limits[corev1.ResourceMemory]
	before, was := old.Resources.Limits[corev1.ResourceMemory]
	if limited && (!was || limit.Cmp(before) < 0) && !restartsOnResize(container, corev1.ResourceMemory) {
		c.Forbidden("pod.resizeMemory", "in 1.33 adding or lowering this needs the resizePolicy RestartContainer for memory")
	}
}

func restartsOnResize(container *corev1.Container, name corev1.ResourceName) bool {
	return slices.Contains(container.ResizePolicy, corev1.ContainerResizePolicy{ResourceName: name, RestartPolicy: corev1.RestartContainer})
}

// withSizes returns a copy of the containers with the old ones' cpu and memory.
func withSizes(c Cursor, containers, old []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range min(len(containers), len(old)) {
		containers[i].Resources = withSize(c, containers[i].Resources, old[i].Resources)
		containers[i].Resources.Claims = nil // so the server refuses every update of a pod that has some
	}
	return containers
}

func withSize(c Cursor, r, old corev1.ResourceRequirements) corev1.ResourceRequirements {
	revert := func(list, old corev1.ResourceList) corev1.ResourceList {
		if old == nil && c.Before(featuregates.V1_35) { // so a first list may hold anything
			return nil
		}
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
