package v1alpha3

import resourcev1alpha3 "k8s.io/api/resource/v1alpha3"

// The types of this version that k8s.io/api still has.
type (
	DeviceSelector            = resourcev1alpha3.DeviceSelector
	CELDeviceSelector         = resourcev1alpha3.CELDeviceSelector
	DeviceTaint               = resourcev1alpha3.DeviceTaint
	DeviceTaintEffect         = resourcev1alpha3.DeviceTaintEffect
	DeviceTaintRule           = resourcev1alpha3.DeviceTaintRule
	ResourcePoolStatusRequest = resourcev1alpha3.ResourcePoolStatusRequest
)
