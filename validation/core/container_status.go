package core

import (
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// EachContainerStatus is [EachContainer] for a pod's status, which the cursor is at.
func EachContainerStatus(c Cursor, status *corev1.PodStatus, visit func(Cursor, *corev1.ContainerStatus)) {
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

// containerStatuses checks all three lists. The cursor is at the pod's status.
func containerStatuses(c Cursor, pod *corev1.Pod) {
	status := &pod.Status
	EachContainerStatus(c, status, func(c Cursor, status *corev1.ContainerStatus) {
		if status.User != nil && status.User.Linux != nil {
			linuxUser(c.Field("user").Field("linux"), status.User.Linux, &pod.Spec)
		}
	})
	deviceHealth(c.Field("containerStatuses"), status.ContainerStatuses, pod.Spec.Containers)
	deviceHealth(c.Field("initContainerStatuses"), status.InitContainerStatuses, pod.Spec.InitContainers)
	for i := range status.EphemeralContainerStatuses {
		if len(status.EphemeralContainerStatuses[i].AllocatedResourcesStatus) > 0 {
			c.Field("ephemeralContainerStatuses").Index(i).Field("allocatedResourcesStatus").Forbidden("container.notEphemeral", "an ephemeral container has no resources")
		}
	}
}

func linuxUser(c Cursor, user *corev1.LinuxContainerUser, spec *corev1.PodSpec) {
	if runsOnWindows(spec) {
		c.Forbidden("pod.linuxOnly", "is for Linux, and the pod's os.name is windows")
		return
	}
	unixID(c, "uid", &user.UID)
	unixID(c, "gid", &user.GID)
	for i, group := range user.SupplementalGroups {
		Between(c.Field("supplementalGroups").Index(i), group, 0, math.MaxInt32)
	}
}

func deviceHealth(c Cursor, statuses []corev1.ContainerStatus, containers []corev1.Container) {
	var byName map[string]*corev1.Container
	for i := range statuses {
		if len(statuses[i].AllocatedResourcesStatus) == 0 {
			continue
		}
		if byName == nil {
			byName = containersByName(containers)
		}
		container := byName[statuses[i].Name]
		used := usedResources(container)
		for j, status := range statuses[i].AllocatedResourcesStatus {
			c := c.Index(i).Field("allocatedResourcesStatus").Index(j)
			if container != nil && !used[status.Name] {
				c.Field("name").Invalid("pod.statusResource", string(status.Name), `name a resource that the container requests, or one of its claims as "claim:NAME" or "claim:NAME/REQUEST"`)
			}
			resourceHealth(c.Field("resources"), status.Resources)
		}
	}
}

// usedResources returns the names under which a status may report on a container's resources.
func usedResources(container *corev1.Container) map[corev1.ResourceName]bool {
	if container == nil {
		return nil
	}
	used := map[corev1.ResourceName]bool{}
	for name := range container.Resources.Requests {
		used[name] = true
	}
	for _, claim := range container.Resources.Claims {
		used[corev1.ResourceName(strings.TrimSuffix("claim:"+claim.Name+"/"+claim.Request, "/"))] = true
	}
	return used
}

func resourceHealth(c Cursor, resources []corev1.ResourceHealth) {
	var ids Seen[corev1.ResourceID]
	for i, health := range resources {
		c := c.Index(i)
		ids.Unique(c.Field("resourceID"), health.ResourceID)
		OneOf(c.Field("health"), health.Health, corev1.ResourceHealthStatusHealthy, corev1.ResourceHealthStatusUnhealthy, corev1.ResourceHealthStatusUnknown)
		if health.Message != nil {
			MaxLength(c.Field("message"), len(*health.Message), 1024)
		}
	}
}
