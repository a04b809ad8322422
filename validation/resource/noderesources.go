package resource

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	. "github.com/kubevet/kubevet/validation"
)

// nodeResources checks how a device counts against the resources of its node.
func nodeResources(c Cursor, device *resourcev1.Device) {
	for name, resource := range device.NodeAllocatableResources {
		c := c.Key(string(name))
		if name != corev1.ResourceCPU && name != corev1.ResourceMemory && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) {
			c.Invalid("resourceSlice.nodeResourceName", string(name), `has to be "cpu", "memory" or "hugepages-" and a size`)
		}
		if resource.Mapping == nil && resource.Overhead == nil {
			c.Required("resourceSlice.nodeResourceEmpty", "set mapping, overhead or both")
		}
		if resource.Mapping != nil {
			nodeResourceMapping(c.Field("mapping"), resource.Mapping, device)
		}
		if resource.Overhead != nil {
			nodeResourceOverhead(c.Field("overhead"), resource.Overhead)
		}
	}
}

func nodeResourceMapping(c Cursor, mapping *resourcev1.NodeAllocatableMapping, device *resourcev1.Device) {
	if Count(mapping.CapacityKey != nil, mapping.DeviceMultiplier != nil) != 1 {
		markerOnly(c).Invalid("resourceSlice.mappingForm", Omitted, "set exactly one of capacityKey and deviceMultiplier")
	}
	if mapping.DeviceMultiplier != nil {
		PositiveQuantity(c.Field("deviceMultiplier"), *mapping.DeviceMultiplier)
	}

	const together = "capacityKey and capacityMultiplier are set together"
	key, multiplier := mapping.CapacityKey, mapping.CapacityMultiplier
	if c := c.Field("capacityMultiplier"); key != nil && multiplier == nil {
		c.Required("resourceSlice.mappingPair", together)
	} else if key != nil {
		PositiveQuantity(c, *multiplier)
	}
	switch c := c.Field("capacityKey"); {
	case key == nil && multiplier != nil:
		c.Required("resourceSlice.mappingPair", together)
	case key == nil:
	case *key == "":
		c.Invalid("resourceSlice.mappingCapacity", "", "has to name a capacity of the device")
	default:
		if _, found := device.Capacity[*key]; !found {
			c.NotFound("resourceSlice.mappingCapacity", string(*key), "has to name a capacity of the device")
		}
	}
}

func nodeResourceOverhead(c Cursor, overhead *resourcev1.NodeAllocatableOverhead) {
	if overhead.PerPod == nil && overhead.PerContainer == nil {
		c.Invalid("resourceSlice.overheadEmpty", Omitted, "set perPod, perContainer or both")
	}
	if overhead.PerPod != nil {
		NonNegativeQuantity(c.Field("perPod"), *overhead.PerPod)
	}
	if overhead.PerContainer != nil {
		NonNegativeQuantity(c.Field("perContainer"), *overhead.PerContainer)
	}
}
