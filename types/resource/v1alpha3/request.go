package v1alpha3

import (
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
)

// DeviceRequest asks for devices of one class, or lists alternatives in
// FirstAvailable.
type DeviceRequest struct {
	// Name is a DNS label by which containers, constraints and configuration refer to the
	// request.
	// +required
	Name string `json:"name"`
	// DeviceClassName names the class to choose from. It is required unless FirstAvailable
	// is set.
	// +optional
	DeviceClassName string `json:"deviceClassName"`
	// Selectors narrow the class: a device has to match every one. There are at most 32.
	// +optional
	// +listType=atomic
	Selectors []resourcev1alpha3.DeviceSelector `json:"selectors,omitempty"`
	// AllocationMode is ExactCount, which is the default, or All.
	// +optional
	AllocationMode DeviceAllocationMode `json:"allocationMode,omitempty"`
	// Count is the number of devices under ExactCount. The default is 1.
	// +optional
	Count int64 `json:"count,omitempty"`
	// AdminAccess asks for devices to monitor or manage, even if others use them.
	// +optional
	// +featureGate=DRAAdminAccess
	AdminAccess *bool `json:"adminAccess,omitempty"`
	// FirstAvailable lists up to 8 alternatives, best first. It excludes every other field
	// but the name.
	// +optional
	// +listType=atomic
	// +featureGate=DRAPrioritizedList
	FirstAvailable []DeviceSubRequest `json:"firstAvailable,omitempty"`
	// Tolerations admit devices in spite of their taints. There are at most 16.
	// +optional
	// +listType=atomic
	// +featureGate=DRADeviceTaints
	Tolerations []DeviceToleration `json:"tolerations,omitempty"`
}

// DeviceSubRequest is one of the alternatives of a request.
type DeviceSubRequest struct {
	// Name is a DNS label. Others refer to the alternative as "request/name".
	// +required
	Name string `json:"name"`
	// DeviceClassName names the class to choose from.
	// +required
	DeviceClassName string `json:"deviceClassName"`
	// Selectors narrow the class: a device has to match every one. There are at most 32.
	// +optional
	// +listType=atomic
	Selectors []resourcev1alpha3.DeviceSelector `json:"selectors,omitempty"`
	// AllocationMode is ExactCount, which is the default, or All.
	// +optional
	AllocationMode DeviceAllocationMode `json:"allocationMode,omitempty"`
	// Count is the number of devices under ExactCount. The default is 1.
	// +optional
	Count int64 `json:"count,omitempty"`
	// Tolerations admit devices in spite of their taints. There are at most 16.
	// +optional
	// +listType=atomic
	// +featureGate=DRADeviceTaints
	Tolerations []DeviceToleration `json:"tolerations,omitempty"`
}

// DeviceAllocationMode says how many of the matching devices a request takes.
type DeviceAllocationMode string

// The allocation modes.
const (
	DeviceAllocationModeExactCount DeviceAllocationMode = "ExactCount"
	DeviceAllocationModeAll        DeviceAllocationMode = "All"
)

// DeviceToleration lets a claim use devices that have a matching taint.
type DeviceToleration struct {
	// Key is the key of the taint. Empty matches every key.
	// +optional
	Key string `json:"key,omitempty"`
	// Operator is Equal, which is the default, or Exists.
	// +optional
	// +default="Equal"
	Operator DeviceTolerationOperator `json:"operator,omitempty"`
	// Value is the value of the taint. It stays empty under Exists.
	// +optional
	Value string `json:"value,omitempty"`
	// Effect is the effect of the taint. Empty matches every effect.
	// +optional
	Effect resourcev1alpha3.DeviceTaintEffect `json:"effect,omitempty"`
	// TolerationSeconds is how long a NoExecute taint is put up with. Unset means for
	// ever.
	// +optional
	TolerationSeconds *int64 `json:"tolerationSeconds,omitempty"`
}

// DeviceTolerationOperator says how a toleration compares the value of a taint.
// +enum
type DeviceTolerationOperator string

// The operators of a toleration.
const (
	DeviceTolerationOpExists DeviceTolerationOperator = "Exists"
	DeviceTolerationOpEqual  DeviceTolerationOperator = "Equal"
)
