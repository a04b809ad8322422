package core

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// PodStatus checks the status of a Pod.
func PodStatus(c Cursor, pod *corev1.Pod) {
	podAnnotations(c.Field("metadata").Field("annotations"), pod.Annotations, &pod.Spec)
	c = c.Field("status")
	status := &pod.Status
	NonNegative(c.Field("observedGeneration"), status.ObservedGeneration)
	conditions := c.Field("conditions")
	if c.Before(featuregates.V1_33) {
		conditions = c.Parent().Field("metadata").Field("conditions") // the server's path
	}
	for i := range status.Conditions {
		c, condition := conditions.Index(i), &status.Conditions[i]
		Is(c.Field("Type"), condition.Type, LabelKey) // the server's capital
		NonNegative(c.Field("observedGeneration"), condition.ObservedGeneration)
	}
	IsOrEmpty(c.Field("nominatedNodeName").Ratchet(), status.NominatedNodeName, DNSSubdomain)
	podAddresses(c.Field("podIPs"), len(status.PodIPs), func(i int) string { return status.PodIPs[i].IP })
	podAddresses(c.Field("hostIPs"), len(status.HostIPs), func(i int) string { return status.HostIPs[i].IP })
	if (status.PodIP == "") != (len(status.PodIPs) == 0) && c.Since(featuregates.V1_37) {
		c.Field("podIPs").Invalid("pod.podIPFirst", status.PodIP, "has to start with the podIP; set both or neither")
	}
	if len(status.HostIPs) > 0 && status.HostIPs[0].IP != status.HostIP {
		c.Field("hostIPs").Index(0).Field("ip").Invalid("pod.hostIPFirst", status.HostIPs[0].IP, "the first address has to be the hostIP, %q", status.HostIP)
	}
	containerStatuses(c, pod)
	podClaimStatuses(c, pod)
	podVolumeHealth(c.Field("volumeHealth"), pod)
}

// PodStatusTransition checks what an update changes in the status of a Pod.
func PodStatusTransition(c Cursor, pod, old *corev1.Pod) {
	podAnnotationsTransition(c.Field("metadata").Field("annotations"), pod, old)
	c = c.Field("status")
	status, before := &pod.Status, &old.Status
	if c.Since(featuregates.V1_32) {
		Immutable(c.Field("qosClass"), &status.QOSClass, &before.QOSClass)
	}
	if c.Enabled(featuregates.ClearingNominatedNodeNameAfterBinding) && old.Spec.NodeName != "" &&
		status.NominatedNodeName != "" && status.NominatedNodeName != before.NominatedNodeName {
		c.Field("nominatedNodeName").Forbidden("pod.nominatedWhenBound", "the pod is bound to node %q already", old.Spec.NodeName)
	}
	containerStatesTransition(c, pod, old)
}

// podAddresses checks a list of at most one address of each family.
func podAddresses(c Cursor, n int, address func(int) string) {
	var v4, v6, unread int
	var seen Seen[string]
	for i := range n {
		if c.Before(featuregates.V1_33) {
			LegacyIP(c.Index(i), address(i))
			seen.Unique(c.Index(i), address(i))
		} else {
			LegacyIP(c.Ratchet().Index(i), address(i))
		}
		switch ip := ParseIP(address(i)); {
		case ip.Is4():
			v4++
		case ip.Is6():
			v6++
		default:
			unread++
		}
	}
	if n < 2 {
		return
	}
	if unread > 0 {
		c.Error(field.ErrorTypeInternal, "pod.addressFamilies", Omitted, "the families cannot be told, as not every item is an IP address")
	}
	if n > 2 || v4 != 1 || v6 != 1 {
		c.Invalid("pod.addressFamilies", Omitted, "takes at most one IPv4 and one IPv6 address")
	}
}

func podVolumeHealth(c Cursor, pod *corev1.Pod) {
	if len(pod.Status.VolumeHealth) == 0 {
		return
	}
	var volumes, reported Seen[string]
	for i := range pod.Spec.Volumes {
		volumes.Add(pod.Spec.Volumes[i].Name)
	}
	for i := range pod.Status.VolumeHealth {
		kept, c, health := c.Ratchet().Index(i), c.Index(i), &pod.Status.VolumeHealth[i]
		reported.Unique(kept, health.Name)
		volumeHealthConditions(c.Field("healthConditions"), health.HealthConditions)
		if Required(kept.Field("name"), health.Name) && !volumes.Has(health.Name) {
			c.Field("name").NotFound("pod.healthVolume", health.Name, "name one of the pod's volumes")
		}
	}
}
