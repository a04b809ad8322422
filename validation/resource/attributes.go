package resource

import (
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// attributesAndCapacity checks the facts about a device. Since 1.37 an update may
// keep its capacity as it was. The cursor is at the device.
func attributesAndCapacity(c Cursor, device, old *resourcev1.Device) {
	const most = resourcev1.ResourceSliceMaxAttributesAndCapacitiesPerDevice
	if n := len(device.Attributes) + len(device.Capacity); n > most {
		c.Invalid("resourceSlice.deviceSize", n, "a device has at most %d attributes and capacities together", most)
	}
	values := 0
	for name, value := range device.Attributes {
		c := entry(c.Field("attributes"), name, longestQualifiedName)
		qualifiedName(entryKey(c), name)
		values += attribute(c, &value)
	}
	if values > resourcev1.ResourceSliceMaxAttributeValuesPerDevice && c.Since(featuregates.V1_36) {
		c.Invalid("resourceSlice.attributeValues", values, "the attributes of a device hold at most %d values together",
			resourcev1.ResourceSliceMaxAttributeValuesPerDevice)
	}
	if old != nil && c.Since(featuregates.V1_37) && Equal(&device.Capacity, &old.Capacity) {
		return
	}
	for name, capacity := range device.Capacity {
		c := entry(c.Field("capacity"), name, longestQualifiedName)
		qualifiedName(entryKey(c), name)
		switch c := c.Field("requestPolicy"); {
		case capacity.RequestPolicy == nil:
		case ptr.Deref(device.AllowMultipleAllocations, false):
			requestPolicy(c, capacity.RequestPolicy, capacity.Value)
		default:
			c.Forbidden("resourceSlice.policyUnshared", "only a device with allowMultipleAllocations is handed out in parts")
		}
	}
}

// attribute checks one attribute, and returns the number of values in it.
func attribute(c Cursor, a *resourcev1.DeviceAttribute) int {
	if a.StringValue != nil {
		attributeText(c.Field("string"), *a.StringValue)
	}
	if a.VersionValue != nil {
		attributeVersion(c.Field("version"), *a.VersionValue)
	}
	for i, text := range a.StringValues {
		attributeText(c.Field("strings").Index(i), text)
	}
	for i, version := range a.VersionValues {
		attributeVersion(c.Field("versions").Index(i), version)
	}

	scalars := Count(a.IntValue != nil, a.BoolValue != nil, a.StringValue != nil, a.VersionValue != nil)
	lists := Count(attributeList(c, "ints", a.IntValues), attributeList(c, "bools", a.BoolValues),
		attributeList(c, "strings", a.StringValues), attributeList(c, "versions", a.VersionValues))
	items := len(a.IntValues) + len(a.BoolValues) + len(a.StringValues) + len(a.VersionValues)

	// To the markers, an empty list is not set.
	byMarker := scalars + Count(len(a.IntValues) > 0, len(a.BoolValues) > 0, len(a.StringValues) > 0, len(a.VersionValues) > 0)

	const advice = "set exactly one of int, bool, string and version, or under DRAListTypeAttributes one of their lists"
	switch set := scalars + lists; {
	case set == 0 && c.Before(featuregates.V1_35):
		c.Required("resourceSlice.attributeType", advice)
	case set != 1 && byMarker != 1:
		marked(c).Invalid("resourceSlice.attributeType", Omitted, advice)
	case set != 1:
		c.Invalid("resourceSlice.attributeType", Omitted, advice)
	case byMarker != 1 && byMarkers(c):
		markerOnly(c).Invalid("resourceSlice.attributeType", Omitted, advice)
	}
	return scalars + items
}

// attributeList reports whether a list is set, and checks that it is then not empty.
func attributeList[E any](c Cursor, name string, list []E) bool {
	if list != nil && len(list) == 0 {
		c.Field(name).Invalid("resourceSlice.emptyList", Omitted, "needs at least one item")
	}
	return list != nil
}

func attributeText(c Cursor, text string) {
	MaxLength(c, len(text), resourcev1.DeviceAttributeMaxValueLength)
}

func attributeVersion(c Cursor, version string) {
	Is(c, version, semanticVersion)
	attributeText(c, version)
}
