package resource

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// Up to 1.34 a device draws on the counters of its own slice, and the limits are
// on totals. Since 1.35 counters have slices to themselves, and each list has a limit.
const (
	maxLocalCounters          = 32 // in a slice, and in a device
	maxLocalCounterReferences = 1024
)

// sharedCounters checks the counters that a slice defines. The cursor is at the spec.
func sharedCounters(c Cursor, spec *resourcev1.ResourceSliceSpec) {
	sets := spec.SharedCounters
	if sets == nil {
		return
	}
	if spec.Devices != nil && c.Since(featuregates.V1_35) { // even if either is empty
		c.Invalid("resourceSlice.countersOrDevices", Omitted, "a slice holds either devices or sharedCounters; publish them in two slices of the pool")
	}
	c = c.Field("sharedCounters")
	if c.Since(featuregates.V1_35) && !fits(marked(c), len(sets), resourcev1.ResourceSliceMaxCounterSets) {
		return
	}
	var names Seen[string]
	total := 0
	for i := range sets {
		c, set := c.Index(i), &sets[i]
		RequiredAs(marked(c.Field("name")), set.Name, DNSLabel)
		names.Unique(marked(itemKey(c, "name")), set.Name)
		total += counters(c.Field("counters"), set.Counters)
	}
	if total > maxLocalCounters && c.Before(featuregates.V1_35) {
		c.Invalid("resourceSlice.counterTotal", total, "a slice defines at most %d counters", maxLocalCounters)
	}
}

// consumedCounters checks what a device takes from the counters. The cursor is at the device.
func consumedCounters(device Cursor, uses []resourcev1.DeviceCounterConsumption) {
	c := device.Field("consumesCounters")
	if len(uses) == 0 || c.Since(featuregates.V1_35) && !fits(marked(c), len(uses), resourcev1.ResourceSliceMaxDeviceCounterConsumptionsPerDevice) {
		return
	}
	var sets Seen[string]
	total := 0
	for i := range uses {
		c, use := c.Index(i), &uses[i]
		if c.Before(featuregates.V1_35) {
			Required(c.Field("counterSet"), use.CounterSet)
		} else {
			RequiredAs(marked(c.Field("counterSet")), use.CounterSet, DNSLabel)
		}
		sets.Unique(marked(itemKey(c, "counterSet")), use.CounterSet)
		total += counters(c.Field("counters"), use.Counters)
		compatibilityGroups(c.Field("compatibilityGroups"), use.CompatibilityGroups)
	}
	if total > maxLocalCounters && c.Before(featuregates.V1_35) {
		device.Invalid("resourceSlice.counterTotal", total, "a device consumes at most %d counters", maxLocalCounters)
	}
}

// counters checks a set of counters, and returns their number.
func counters(c Cursor, set map[string]resourcev1.Counter) int {
	const longestName = 63
	NotEmpty(markedSince(featuregates.V1_37, c), len(set))
	if c.Before(featuregates.V1_35) || MaxItems(c, len(set), resourcev1.ResourceSliceMaxCountersPerCounterSet) {
		for name := range set {
			Is(markedSince(featuregates.V1_37, entryKey(entry(c, name, longestName))), name, DNSLabel)
		}
	}
	return len(set)
}

func compatibilityGroups(c Cursor, groups []string) {
	if len(groups) == 0 || !MaxItems(markerOnly(c), len(groups), resourcev1.DeviceCompatibilityGroupsMaxSize) {
		return
	}
	var seen Seen[string]
	for i, group := range groups {
		c := markerOnly(c).Index(i)
		Is(c, group, DNSLabel)
		seen.Unique(c, group)
	}
}

// localCounters checks that the devices consume only counters of their own
// slice. The cursor is at the devices.
func localCounters(c Cursor, spec *resourcev1.ResourceSliceSpec) {
	var sets Seen[string]
	var defined Seen[[2]string]
	for _, set := range slices.Backward(spec.SharedCounters) {
		if !sets.Add(set.Name) {
			continue // the last set of a name counts
		}
		for name := range set.Counters {
			defined.Add([2]string{set.Name, name})
		}
	}
	total := 0
	for i := range spec.Devices {
		for j, use := range spec.Devices[i].ConsumesCounters {
			c := c.Index(i).Field("consumesCounters").Index(j)
			total += len(use.Counters)
			if !sets.Has(use.CounterSet) {
				c.Field("counterSet").Invalid("resourceSlice.counterReference", use.CounterSet, "has to name one of the slice's sharedCounters")
				continue
			}
			for name := range use.Counters {
				if !defined.Has([2]string{use.CounterSet, name}) {
					c.Field("counters").Invalid("resourceSlice.counterReference", name, "has to name a counter of the set %q", use.CounterSet)
				}
			}
		}
	}
	if total > maxLocalCounterReferences {
		c.Invalid("resourceSlice.counterTotal", total, "the devices of a slice consume at most %d counters together", maxLocalCounterReferences)
	}
}
