package v1

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds that describe devices, and their key parts.
type (
	ResourceSlice     = resourcev1.ResourceSlice
	ResourceSliceSpec = resourcev1.ResourceSliceSpec
	Device            = resourcev1.Device
	DeviceTaint       = resourcev1.DeviceTaint
	DeviceTaintRule   = resourcev1.DeviceTaintRule
)

// DefaultResourceSlice stamps each taint that has no timeAdded with env's time.
func DefaultResourceSlice(env defaults.Env, slice *ResourceSlice) {
	for i := range slice.Spec.Devices {
		taints := slice.Spec.Devices[i].Taints
		for j := range taints {
			defaultTaint(env, &taints[j])
		}
	}
}

// DefaultDeviceTaintRule stamps the taint with env's time, unless it has a timeAdded.
func DefaultDeviceTaintRule(env defaults.Env, rule *DeviceTaintRule) {
	defaultTaint(env, &rule.Spec.Taint)
}

func defaultTaint(env defaults.Env, taint *DeviceTaint) {
	if taint.TimeAdded == nil {
		taint.TimeAdded = new(env.Now())
	}
}
