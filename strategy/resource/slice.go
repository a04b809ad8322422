package resource

import (
	"strings"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/resource/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/resource"
)

// ResourceSlice is the strategy of a ResourceSlice.
var ResourceSlice = &strategy.Strategy[resourcev1.ResourceSlice]{
	ClusterScoped:    true,
	Default:          v1.DefaultResourceSlice,
	Gates:            sliceGates,
	Generation:       func(slice, old *resourcev1.ResourceSlice) bool { return !Equal(&slice.Spec, &old.Spec) },
	GenerationAsSent: true,
	Rules:            rules.ResourceSlice,
	Transition:       rules.ResourceSliceTransition,
	Warnings:         sliceWarnings,
}

func sliceGates(c Cursor, slice *resourcev1.ResourceSlice) {
	c, spec := c.Field("spec"), &slice.Spec
	Gated(c.Field("perDeviceNodeSelection"), featuregates.DRAPartitionableDevices, &spec.PerDeviceNodeSelection)
	Gated(c.Field("sharedCounters"), featuregates.DRAPartitionableDevices, &spec.SharedCounters)
	Gated(c.Field("partitionTypeAttribute"), featuregates.DRAPartitionableDevicesType, &spec.PartitionTypeAttribute)
	GatedList(c.Field("skipNodeOperations"), featuregates.DRAOptionalNodeOperations, &spec.SkipNodeOperations)
	for i := range spec.Devices {
		c := c.Field("devices").Index(i)
		if sentFlat(c) {
			c = c.Field("basic")
		}
		deviceGates(c, &spec.Devices[i])
	}
}

func deviceGates(c Cursor, device *resourcev1.Device) {
	GatedList(c.Field("taints"), featuregates.DRADeviceTaints, &device.Taints)
	Gated(c.Field("nodeName"), featuregates.DRAPartitionableDevices, &device.NodeName)
	Gated(c.Field("nodeSelector"), featuregates.DRAPartitionableDevices, &device.NodeSelector)
	Gated(c.Field("allNodes"), featuregates.DRAPartitionableDevices, &device.AllNodes)
	GatedList(c.Field("consumesCounters"), featuregates.DRAPartitionableDevices, &device.ConsumesCounters)
	for i := range device.ConsumesCounters {
		c, use := c.Field("consumesCounters").Index(i), &device.ConsumesCounters[i]
		GatedList(c.Field("compatibilityGroups"), featuregates.DRADeviceCompatibilityGroups, &use.CompatibilityGroups)
	}
	gatedByBinding(c.Field("bindsToNode"), &device.BindsToNode)
	gatedByBinding(c.Field("bindingConditions"), &device.BindingConditions)
	gatedByBinding(c.Field("bindingFailureConditions"), &device.BindingFailureConditions)
	Gated(c.Field("nodeAllocatableResources"), featuregates.DRANodeAllocatableResources, &device.NodeAllocatableResources)
	Gated(c.Field("allowMultipleAllocations"), featuregates.DRAConsumableCapacity, &device.AllowMultipleAllocations)

	// An entry of a map is written back only if it changed: the old object is not to be touched.
	for name, capacity := range device.Capacity {
		if capacity.RequestPolicy != nil && c.Field("capacity").Key(string(name)).Field("requestPolicy").Drops(featuregates.DRAConsumableCapacity) {
			device.Capacity[name] = resourcev1.DeviceCapacity{Value: capacity.Value}
		}
	}
	for name, a := range device.Attributes {
		c := c.Field("attributes").Key(string(name))
		if Count(dropsList(c, "ints", &a.IntValues), dropsList(c, "bools", &a.BoolValues),
			dropsList(c, "strings", &a.StringValues), dropsList(c, "versions", &a.VersionValues)) > 0 {
			device.Attributes[name] = a
		}
	}
}

func dropsList[E any](attribute Cursor, name string, list *[]E) bool {
	drops := *list != nil && attribute.Field(name).Drops(featuregates.DRAListTypeAttributes)
	if drops {
		*list = nil
	}
	return drops
}

func sliceWarnings(c Cursor, slice, _ *resourcev1.ResourceSlice) {
	if lower := strings.ToLower(slice.Spec.Driver); lower != slice.Spec.Driver && c.Since(featuregates.V1_35) {
		c.Field("spec").Field("driver").Warn("resourceSlice.driverCase", "write it as %q: names that differ in case are different drivers", lower)
	}
}
