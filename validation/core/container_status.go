package core

import (
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

// containerStatuses checks all three lists. The cursor is at the pod's status.
func containerStatuses(c Cursor, pod *corev1.Pod) {
	status := &pod.Status
	podwalk.ContainerStatuses(c, status, func(c Cursor, status *corev1.ContainerStatus) {
		if status.User != nil && status.User.Linux != nil {
			linuxUser(c, status.User.Linux, &pod.Spec)
		}
		if c.Enabled(featuregates.ImageVolumeWithDigest) {
			mountedImages(c.Field("volumeMounts"), status.VolumeMounts)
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

func mountedImages(c Cursor, mounts []corev1.VolumeMountStatus) {
	for i := range mounts {
		if status := mounts[i].VolumeStatus; status != nil && status.Image != nil {
			c := c.Index(i).Field("volumeStatus").Field("imageVolumeStatus").Field("imageRef") // the server's path
			Required(c, status.Image.ImageRef)
			MaxLength(c, len(status.Image.ImageRef), 256)
		}
	}
}

// linuxUser checks whom a container runs as. The cursor is at the container's status.
func linuxUser(c Cursor, user *corev1.LinuxContainerUser, spec *corev1.PodSpec) {
	if c.Since(featuregates.V1_33) { // the path of older servers skips this field
		c = c.Field("user")
	}
	c = c.Field("linux")
	if podspec.RunsOnWindows(spec) {
		c.Forbidden("pod.linuxOnly", "is for Linux, and the pod's os.name is windows")
		return
	}
	if c.Since(featuregates.V1_37) {
		Between(c.Field("uid"), user.UID, 0, math.MaxUint32)
	} else {
		unixID(c, "uid", &user.UID)
	}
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
		used := usedResources(c, container)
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
func usedResources(c Cursor, container *corev1.Container) map[corev1.ResourceName]bool {
	if container == nil {
		return nil
	}
	used := map[corev1.ResourceName]bool{}
	for name := range container.Resources.Requests {
		used[name] = true
	}
	for _, claim := range container.Resources.Claims {
		used[corev1.ResourceName(strings.TrimSuffix("claim:"+claim.Name+"/"+claim.Request, "/"))] = c.Since(featuregates.V1_32)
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
