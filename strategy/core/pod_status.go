package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podwalk"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

func podGates(c Cursor, pod *corev1.Pod) {
	if c.Since(featuregates.V1_33) || c.Request().Subresource != "status" { // older releases drop nothing when they store a status
		workload.PodSpecGates(c.Field("spec"), &pod.Spec)
		podStatusGates(c.Field("status"), &pod.Status)
	}
}

func podStatusGates(c Cursor, status *corev1.PodStatus) {
	Gated(c.Field("observedGeneration"), featuregates.PodObservedGenerationTracking, &status.ObservedGeneration)
	for i := range status.Conditions {
		Gated(c.Field("conditions").Index(i).Field("observedGeneration"), featuregates.PodObservedGenerationTracking, &status.Conditions[i].ObservedGeneration)
	}
	if c.Before(featuregates.V1_33) {
		gating.Dependent(c.Field("resize"), featuregates.InPlacePodVerticalScaling, &status.Resize)
	}
	gating.Dependent(c.Field("resourceClaimStatuses"), featuregates.DynamicResourceAllocation, &status.ResourceClaimStatuses)
	Gated(c.Field("extendedResourceClaimStatus"), featuregates.DRAExtendedResource, &status.ExtendedResourceClaimStatus)
	Gated(c.Field("allocatedResources"), featuregates.InPlacePodLevelResourcesVerticalScaling, &status.AllocatedResources)
	Gated(c.Field("resources"), featuregates.InPlacePodLevelResourcesVerticalScaling, &status.Resources)
	GatedList(c.Field("nodeAllocatableResourceClaimStatuses"), featuregates.DRANodeAllocatableResources, &status.NodeAllocatableResourceClaimStatuses)
	GatedList(c.Field("volumeHealth"), featuregates.CSIVolumeHealth, &status.VolumeHealth)
	podwalk.ContainerStatuses(c, status, containerStatusGates)
}

func containerStatusGates(c Cursor, status *corev1.ContainerStatus) {
	gating.Dependent(c.Field("resources"), featuregates.InPlacePodVerticalScaling, &status.Resources)
	if c.Since(featuregates.V1_32) && c.Before(featuregates.V1_33) {
		gating.Dependent(c.Field("allocatedResources"), featuregates.InPlacePodVerticalScalingAllocatedStatus, &status.AllocatedResources)
	}
	gating.Dependent(c.Field("allocatedResources"), featuregates.InPlacePodVerticalScaling, &status.AllocatedResources)
	gating.Dependent(c.Field("user"), featuregates.SupplementalGroupsPolicy, &status.User)
	if health := c.Field("allocatedResourcesStatus"); c.Since(featuregates.V1_36) {
		GatedList(health, featuregates.ResourceHealthStatus, &status.AllocatedResourcesStatus)
	} else {
		gating.Dependent(health, featuregates.ResourceHealthStatus, &status.AllocatedResourcesStatus)
	}
	for i := range status.AllocatedResourcesStatus {
		c, resources := c.Field("allocatedResourcesStatus").Index(i).Field("resources"), status.AllocatedResourcesStatus[i].Resources
		for j := range resources {
			Gated(c.Index(j).Field("message"), featuregates.ResourceHealthStatusMessage, &resources[j].Message)
		}
	}
	for i := range status.VolumeMounts {
		c, mount := c.Field("volumeMounts").Index(i), &status.VolumeMounts[i]
		Gated(c.Field("volumeStatus"), featuregates.ImageVolumeWithDigest, &mount.VolumeStatus)
	}
	if len(status.VolumeMounts) > 0 {
		gating.Dependent(c.Field("volumeMounts"), featuregates.RecursiveReadOnlyMounts, &status.VolumeMounts)
	}
}

// clearPodStatus resets the status of a new Pod. Before 1.37 the server believes any QoS class that is sent.
func clearPodStatus(c Cursor, pod *corev1.Pod) {
	sent := pod.Status.QOSClass
	if pod.Status = (corev1.PodStatus{}); c.Before(featuregates.V1_37) {
		pod.Status.QOSClass = sent
	}
}

// preparePodStatus keeps what a client that predates a field would clear by accident.
func preparePodStatus(c Cursor, pod, old *corev1.Pod) {
	pod.OwnerReferences, pod.DeletionTimestamp = old.OwnerReferences, nil
	if c.Since(featuregates.V1_32) {
		defaults.Value(&pod.Status.QOSClass, old.Status.QOSClass)
	}
	if c.Since(featuregates.V1_33) {
		keepObservedGenerations(&pod.Status, &old.Status)
	}
	if c.Since(featuregates.V1_37) {
		keepClaimStatuses(&pod.Status, &old.Status)
	}
}

// keepClaimStatuses keeps those that are left out. An empty list clears one.
func keepClaimStatuses(status, old *corev1.PodStatus) {
	if status.ResourceClaimStatuses == nil {
		status.ResourceClaimStatuses = old.ResourceClaimStatuses
	}
	if status.NodeAllocatableResourceClaimStatuses == nil {
		status.NodeAllocatableResourceClaimStatuses = old.NodeAllocatableResourceClaimStatuses
	}
	defaults.Value(&status.ExtendedResourceClaimStatus, old.ExtendedResourceClaimStatus)
}

func keepObservedGenerations(status, old *corev1.PodStatus) {
	defaults.Value(&status.ObservedGeneration, old.ObservedGeneration)
	observed := map[corev1.PodConditionType][]int64{} // a type may stand more than once
	for _, condition := range old.Conditions {
		observed[condition.Type] = append(observed[condition.Type], condition.ObservedGeneration)
	}
	for i := range status.Conditions {
		condition := &status.Conditions[i]
		if before := observed[condition.Type]; len(before) > 0 {
			defaults.Value(&condition.ObservedGeneration, before[0])
			observed[condition.Type] = before[1:]
		}
	}
}

func podStatusWarnings(c Cursor, pod, _ *corev1.Pod) {
	if c.Before(featuregates.V1_33) {
		return
	}
	c = c.Field("status")
	for i, address := range pod.Status.PodIPs {
		WarnIP(c.Field("podIPs").Index(i).Field("ip"), address.IP)
	}
	for i, address := range pod.Status.HostIPs {
		WarnIP(c.Field("hostIPs").Index(i).Field("ip"), address.IP)
	}
}

// copyPodStatus gives the copy lists of container statuses of its own, as gated fields may be dropped from them.
func copyPodStatus(to, from *corev1.Pod) {
	to.Status = from.Status
	status := &to.Status
	status.InitContainerStatuses = slices.Clone(status.InitContainerStatuses)
	status.ContainerStatuses = slices.Clone(status.ContainerStatuses)
	status.EphemeralContainerStatuses = slices.Clone(status.EphemeralContainerStatuses)
}
