package resource

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// ResourceSlice checks a slice. On update, the devices are left to
// [ResourceSliceTransition].
func ResourceSlice(c Cursor, slice *resourcev1.ResourceSlice) {
	if c.Creating() {
		ObjectName(c, &slice.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &slice.Spec
	driverName(c.Field("driver"), spec.Driver)
	poolName(c.Field("pool").Field("name"), spec.Pool.Name)
	NonNegative(c.Field("pool").Field("generation"), spec.Pool.Generation)
	AtLeast(c.Field("pool").Field("resourceSliceCount"), spec.Pool.ResourceSliceCount, 1)
	sliceNodes(c, spec)
	sharedCounters(c, spec)
	partitionType(c, spec)
	skippedOperations(c.Field("skipNodeOperations"), spec.SkipNodeOperations)
	if c.Creating() {
		devices(c.Field("devices"), spec, nil)
	}
}

// ResourceSliceTransition checks the devices of an updated slice, and that it
// stays with its driver, pool and node.
func ResourceSliceTransition(c Cursor, slice, old *resourcev1.ResourceSlice) {
	c, spec := c.Field("spec"), &slice.Spec
	Immutable(c.Field("driver"), &spec.Driver, &old.Spec.Driver)
	Immutable(c.Field("pool").Field("name"), &spec.Pool.Name, &old.Spec.Pool.Name)
	Immutable(c.Field("nodeName"), &spec.NodeName, &old.Spec.NodeName)
	asAWhole(c.Field("devices"), spec, Equal(&spec.Devices, &old.Spec.Devices), func(c Cursor, spec *resourcev1.ResourceSliceSpec) {
		devices(c, spec, old.Spec.Devices)
	})
}

func devices(c Cursor, spec *resourcev1.ResourceSliceSpec, old []resourcev1.Device) {
	limit := resourcev1.ResourceSliceMaxDevices
	if c.Since(featuregates.V1_35) && slices.ContainsFunc(spec.Devices, isElaborate) {
		limit = resourcev1.ResourceSliceMaxDevicesWithAdvancedFeatures
	}
	if !fits(c, len(spec.Devices), limit) {
		return
	}
	var names Seen[string]
	for i := range spec.Devices {
		c, d := c.Index(i), &spec.Devices[i]
		Is(c.Field("name"), d.Name, DNSLabel)
		names.Unique(itemKey(c, "name"), d.Name)
		if c.Before(featuregates.V1_33) {
			// Conversion leaves the attributes nil only if "basic" was not sent.
			if c = c.Field("basic"); d.Attributes == nil && c.Request().APIVersion != "" {
				c.Required("resourceSlice.basic", "describe the device here, if only with {}")
			}
		}
		was := deviceNamed(c, old, d.Name)
		attributesAndCapacity(c, d, was)
		deviceNodes(c, d, ptr.Deref(spec.PerDeviceNodeSelection, false))
		consumedCounters(c, d.ConsumesCounters)
		bindingConditions(c, d.BindingConditions, d.BindingFailureConditions)
		nodeResources(c.Field("nodeAllocatableResources"), d)
		taints(c.Field("taints"), d.Taints, was != nil && len(d.Taints) > 0 && Equal(&d.Taints, &was.Taints))
	}
	if c.Before(featuregates.V1_35) {
		localCounters(c, spec)
	}
}

// isElaborate reports whether a device uses a feature that halves the room in its slice.
func isElaborate(device resourcev1.Device) bool {
	for _, a := range device.Attributes {
		if len(a.IntValues)+len(a.BoolValues)+len(a.StringValues)+len(a.VersionValues) > 0 {
			return true
		}
	}
	return len(device.Taints)+len(device.ConsumesCounters) > 0
}

// deviceNamed returns the old device from which a new one may keep bad values,
// or nil. That started in 1.35, along with the bound on how many are looked up.
func deviceNamed(c Cursor, old []resourcev1.Device, name string) *resourcev1.Device {
	for i := 0; i < len(old) && c.Since(featuregates.V1_35); i++ {
		if old[i].Name == name {
			return &old[i]
		}
	}
	return nil
}
