package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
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
		if c.Before(featuregates.V1_36) {
			IsIfSet(c.Field("name"), status.ResourceClaimName, DNSSubdomain) // the server's path
		} else {
			IsIfSet(c.Field("resourceClaimName"), status.ResourceClaimName, DNSSubdomain)
		}
	}
	if status := pod.Status.ExtendedResourceClaimStatus; status != nil {
		extendedClaimStatus(c.Field("extendedResourceClaimStatus"), status, &pod.Spec)
	}
	if len(pod.Status.NodeAllocatableResourceClaimStatuses) > 0 {
		nodeResourceClaims(c.Field("nodeAllocatableResourceClaimStatuses"), pod)
	}
}

func extendedClaimStatus(c Cursor, status *corev1.PodExtendedResourceClaimStatus, spec *corev1.PodSpec) {
	RequiredAs(c.Field("resourceClaimName"), status.ResourceClaimName, DNSSubdomain)
	requestName := c.Field("requestName") // the server's path, for every mapping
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
		Is(requestName, mapping.RequestName, DNSLabel)
		byRequest := c.Since(featuregates.V1_35)
		if !byRequest {
			mapping.RequestName = ""
		}
		if !seen.Add(mapping) {
			const why = "an earlier mapping is for the same"
			if byRequest {
				c.Field("requestName").Duplicate("pod.mappingTwice", mapping.RequestName, why)
			}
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

// nodeResourceClaims checks the cpu, memory and huge pages that a pod got through claims.
func nodeResourceClaims(list Cursor, pod *corev1.Pod) {
	var used, reported Seen[string]
	for _, claim := range pod.Spec.ResourceClaims {
		used.Add(ptr.Deref(claim.ResourceClaimName, ""))
	}
	for _, status := range pod.Status.ResourceClaimStatuses {
		used.Add(ptr.Deref(status.ResourceClaimName, ""))
	}
	for i := range pod.Status.NodeAllocatableResourceClaimStatuses {
		c, kept, status := list.Index(i), list.Ratchet().Index(i), &pod.Status.NodeAllocatableResourceClaimStatuses[i]
		first := c.Before(featuregates.V1_37)
		if name := status.ResourceClaimName; Required(kept.Field("resourceClaimName"), name) && !used.Has(name) || name == "" && first {
			c.Field("resourceClaimName").Invalid("pod.statusClaim", name, "name a ResourceClaim that the pod uses")
		}
		if first {
			NotEmpty(c.Field("containers"), len(status.Containers))
			c.Field("resources").Required("required", "1.36 needs this field, which k8s.io/api has since removed")
			continue
		}
		reported.Unique(kept, status.ResourceClaimName)
		var containers Seen[string]
		for j, name := range status.Containers {
			containers.Unique(kept.Field("containers").Index(j), name)
		}
		if nodeResourceKeys(kept, status); status.ResourceClaimName != "" {
			nodeResourceAmounts(c, status)
		}
	}
}

// nodeResourceKeys checks what the markers on the types state.
func nodeResourceKeys(c Cursor, status *corev1.NodeAllocatableResourceClaimStatus) {
	var mapped, extra Seen[corev1.ResourceName]
	for i, mapping := range status.Mapping {
		c := c.Field("mapping").Index(i)
		mapped.Unique(c, mapping.Name)
		Required(c.Field("name"), mapping.Name)
		Required(c.Field("quantity"), mapping.Quantity)
	}
	for i, overhead := range status.Overhead {
		c := c.Field("overhead").Index(i)
		extra.Unique(c, overhead.Name)
		Required(c.Field("name"), overhead.Name)
	}
}

func nodeResourceAmounts(c Cursor, status *corev1.NodeAllocatableResourceClaimStatus) {
	named := func(c Cursor, name corev1.ResourceName) {
		if name != corev1.ResourceCPU && name != corev1.ResourceMemory && !podspec.IsHugePages(name) {
			c.Field("name").Invalid("pod.nodeResource", string(name), "use cpu, memory or hugepages-<size>")
		}
	}
	amount := func(c Cursor, quantity *resource.Quantity) {
		if quantity != nil {
			NonNegativeQuantity(c, *quantity)
		}
	}
	for i, mapping := range status.Mapping {
		c := c.Field("mapping").Index(i)
		named(c, mapping.Name)
		amount(c.Field("quantity"), mapping.Quantity)
	}
	for i, overhead := range status.Overhead {
		c := c.Field("overhead").Index(i)
		named(c, overhead.Name)
		amount(c.Field("perPod"), overhead.PerPod)
		amount(c.Field("perContainer"), overhead.PerContainer)
		if overhead.PerPod == nil && overhead.PerContainer == nil {
			c.Invalid("pod.nodeOverhead", string(overhead.Name), "set perPod, perContainer or both")
		}
	}
}
