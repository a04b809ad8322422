package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// podClaimStatuses checks what the status says of resource claims. The cursor is at the status.
func podClaimStatuses(c Cursor, pod *corev1.Pod) {
	var claims, reported Seen[string]
	for _, claim := range pod.Spec.ResourceClaims {
		claims.Add(claim.Name)
	}
	for i, status := range pod.Status.ResourceClaimStatuses {
		c := c.Field("resourceClaimStatuses").Index(i)
		if !claims.Has(status.Name) {
			c.Field("name").Invalid("pod.statusClaim", status.Name, "name one of the pod's resourceClaims")
		}
		reported.Unique(c.Field("name"), status.Name)
		IsIfSet(c.Field("name"), status.ResourceClaimName, DNSSubdomain) // the server's path
	}
	if status := pod.Status.ExtendedResourceClaimStatus; status != nil {
		extendedClaimStatus(c.Field("extendedResourceClaimStatus"), status, &pod.Spec)
	}
}

func extendedClaimStatus(c Cursor, status *corev1.PodExtendedResourceClaimStatus, spec *corev1.PodSpec) {
	RequiredAs(c.Field("resourceClaimName"), status.ResourceClaimName, DNSSubdomain)
	c = c.Field("requestMappings")
	NotEmpty(c, len(status.RequestMappings))
	containers := containersByName(spec.InitContainers, spec.Containers)
	var seen Seen[corev1.ContainerExtendedResourceRequest]
	for i, mapping := range status.RequestMappings {
		c := c.Index(i)
		if container := containers[mapping.ContainerName]; container == nil {
			c.Field("containerName").Invalid("pod.statusContainer", mapping.ContainerName, "name one of the pod's regular or init containers")
		} else if _, found := container.Resources.Requests[corev1.ResourceName(mapping.ResourceName)]; !found {
			c.Field("resourceName").Invalid("pod.statusResource", mapping.ResourceName, "name a resource that the container requests")
		}
		Is(c.Field("requestName"), mapping.RequestName, DNSLabel)
		if mapping.RequestName = ""; !seen.Add(mapping) {
			const why = "an earlier mapping has the same container and resource"
			c.Field("containerName").Duplicate("pod.mappingTwice", mapping.ContainerName, why)
			c.Field("resourceName").Duplicate("pod.mappingTwice", mapping.ResourceName, why)
		}
	}
}

func containersByName(lists ...[]corev1.Container) map[string]*corev1.Container {
	byName := map[string]*corev1.Container{}
	for _, list := range lists {
		for i := range slices.Backward(list) {
			byName[list[i].Name] = &list[i]
		}
	}
	return byName
}
