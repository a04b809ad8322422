package resource

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
)

// sliceNodes checks that a slice says in just one way which nodes reach its devices.
func sliceNodes(c Cursor, spec *resourcev1.ResourceSliceSpec) {
	ways := nodeChoices(c, spec.NodeName, spec.NodeSelector, spec.AllNodes) +
		Count(switchedOn(c.Field("perDeviceNodeSelection"), spec.PerDeviceNodeSelection))
	oneWay(c, ways, "nodeName, nodeSelector, allNodes and perDeviceNodeSelection")
	if selector := spec.NodeSelector; selector != nil && len(selector.NodeSelectorTerms) != 1 {
		c.Field("nodeSelector").Field("nodeSelectorTerms").Invalid("resourceSlice.oneTerm", len(selector.NodeSelectorTerms),
			"a slice selects its nodes with exactly one term")
	}
}

// deviceNodes checks that a device names its own nodes if, and only if, its slice says so.
func deviceNodes(c Cursor, device *resourcev1.Device, perDevice bool) {
	switch {
	case perDevice:
		oneWay(c, nodeChoices(c, device.NodeName, device.NodeSelector, device.AllNodes), "nodeName, nodeSelector and allNodes")
	case device.NodeName != nil || device.NodeSelector != nil || device.AllNodes != nil:
		c.Invalid("resourceSlice.deviceNodes", Omitted, "a device names its own nodes only if the slice sets perDeviceNodeSelection")
	}
}

// nodeChoices checks the ways to choose nodes, and returns how many are used.
func nodeChoices(c Cursor, name *string, selector *corev1.NodeSelector, all *bool) int {
	IsIfSet(c.Field("nodeName"), name, DNSSubdomain)
	nodeSelector(c.Field("nodeSelector"), selector)
	return Count(name != nil && *name != "", selector != nil, switchedOn(c.Field("allNodes"), all))
}

func switchedOn(c Cursor, flag *bool) bool {
	if flag != nil && !*flag {
		c.Invalid("resourceSlice.falseFlag", false, "set it to true, or leave it out")
	}
	return flag != nil && *flag
}

func oneWay(c Cursor, ways int, choices string) {
	switch {
	case ways == 0:
		c.Required("resourceSlice.nodes", "set one of %s", choices)
	case ways > 1:
		c.Invalid("resourceSlice.nodes", Omitted, "set only one of %s", choices)
	}
}

// nodeSelector checks a selector, which may be nil. This group has checked its
// values since 1.32, one release before the others.
func nodeSelector(c Cursor, selector *corev1.NodeSelector) {
	core.NodeSelector(c, selector)
	if selector == nil || c.Request().Gates.Release() != featuregates.V1_32 {
		return
	}
	for i, term := range selector.NodeSelectorTerms {
		for j, requirement := range term.MatchExpressions {
			for k, value := range requirement.Values {
				Is(c.Field("nodeSelectorTerms").Index(i).Field("matchExpressions").Index(j).Field("values").Index(k), value, LabelValue)
			}
		}
	}
}
