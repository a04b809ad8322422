package v1

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/dynamic-resource-allocation/resourceclaim"

	"github.com/kubevet/kubevet/featuregates"
)

// ToleratesTaints reports whether a request with these tolerations may be given
// a device with these taints. Only the effects NoSchedule and NoExecute keep a
// request off a device, and no taint does while DRADeviceTaints is off.
func ToleratesTaints(gates featuregates.Set, tolerations []DeviceToleration, taints []DeviceTaint) bool {
	if !gates.Enabled(featuregates.DRADeviceTaints) {
		return true
	}
	for _, taint := range taints {
		repels := taint.Effect == resourcev1.DeviceTaintEffectNoSchedule || taint.Effect == resourcev1.DeviceTaintEffectNoExecute
		tolerates := func(toleration DeviceToleration) bool { return resourceclaim.ToleratesTaint(toleration, taint) }
		if repels && !slices.ContainsFunc(tolerations, tolerates) {
			return false
		}
	}
	return true
}
