package resource

import (
	"slices"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// partitionType checks the attribute that tells the sorts of partition apart:
// every device that consumes counters has it, as a string. The cursor is at the spec.
func partitionType(c Cursor, spec *resourcev1.ResourceSliceSpec) {
	if spec.PartitionTypeAttribute == nil {
		return
	}
	at, name := c.Field("partitionTypeAttribute"), resourcev1.QualifiedName(*spec.PartitionTypeAttribute)
	partitionTypeName(at, name)
	if !slices.ContainsFunc(spec.Devices, func(d resourcev1.Device) bool { return len(d.ConsumesCounters) > 0 }) {
		at.Invalid("resourceSlice.noPartitions", string(name), "no device of the slice consumes counters; leave it out")
	}
	if !wellFormed(c, name) {
		return
	}

	domain, id, _ := strings.Cut(string(name), "/")
	for i := range spec.Devices {
		device := &spec.Devices[i]
		if len(device.ConsumesCounters) == 0 {
			continue
		}
		value, found := device.Attributes[name]
		if !found && domain == spec.Driver {
			value, found = device.Attributes[resourcev1.QualifiedName(id)]
		}
		switch c := c.Field("devices").Index(i).Field("attributes").Key(string(name)); {
		case !found:
			c.Required("resourceSlice.partitionType", "a device that consumes counters needs the slice's partitionTypeAttribute")
		case value.StringValue == nil:
			c.Invalid("resourceSlice.partitionType", Omitted, "is the slice's partitionTypeAttribute, so it has to be a string")
		}
	}
}

// partitionTypeName checks the name of such an attribute. While its gate is off,
// an update may keep the name, but not change it.
func partitionTypeName[S ~string](c Cursor, name S) {
	if c = markerOnly(c); c.Enabled(featuregates.DRAPartitionableDevicesType) {
		strictFullName(c, name)
	} else {
		c.Forbidden("device.partitionTypeGate", "cannot be set to %q while DRAPartitionableDevicesType is off", string(name))
	}
}

// wellFormed reports whether a name passes [fullName], without recording why not.
func wellFormed(c Cursor, name resourcev1.QualifiedName) bool {
	return len(Check(*c.Request(), func(c Cursor, _ *struct{}) { fullName(c, name) }, nil)) == 0
}
