package v1alpha3

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/types/internal/convert"
	"github.com/kubevet/kubevet/types/resource/internal/flat"
)

// ResourceClaimToHub converts a claim to v1.
func ResourceClaimToHub(claim *ResourceClaim) *resourcev1.ResourceClaim {
	hub := convert.Alike[resourcev1.ResourceClaim](claim)
	flat.RequestsToHub(hub.Spec.Devices.Requests, claim.Spec.Devices.Requests)
	return hub
}

// ResourceClaimFromHub converts a claim from v1.
func ResourceClaimFromHub(hub *resourcev1.ResourceClaim) *ResourceClaim {
	claim := convert.Alike[ResourceClaim](hub)
	flat.RequestsFromHub(claim.Spec.Devices.Requests, hub.Spec.Devices.Requests)
	return claim
}

// ResourceClaimTemplateToHub converts a template to v1.
func ResourceClaimTemplateToHub(template *ResourceClaimTemplate) *resourcev1.ResourceClaimTemplate {
	hub := convert.Alike[resourcev1.ResourceClaimTemplate](template)
	flat.RequestsToHub(hub.Spec.Spec.Devices.Requests, template.Spec.Spec.Devices.Requests)
	return hub
}

// ResourceClaimTemplateFromHub converts a template from v1.
func ResourceClaimTemplateFromHub(hub *resourcev1.ResourceClaimTemplate) *ResourceClaimTemplate {
	template := convert.Alike[ResourceClaimTemplate](hub)
	flat.RequestsFromHub(template.Spec.Spec.Devices.Requests, hub.Spec.Spec.Devices.Requests)
	return template
}

// ResourceSliceToHub converts a slice to v1.
func ResourceSliceToHub(slice *ResourceSlice) *resourcev1.ResourceSlice {
	hub := convert.Alike[resourcev1.ResourceSlice](slice)
	for i, device := range slice.Spec.Devices {
		flat.DeviceToHub(&hub.Spec.Devices[i], device.Basic)
		if device.Basic != nil {
			for name, amount := range device.Basic.Capacity {
				hub.Spec.Devices[i].Capacity[resourcev1.QualifiedName(name)] = resourcev1.DeviceCapacity{Value: amount}
			}
		}
	}
	return hub
}

// ResourceSliceFromHub converts a slice from v1.
func ResourceSliceFromHub(hub *resourcev1.ResourceSlice) *ResourceSlice {
	slice := convert.Alike[ResourceSlice](hub)
	for i, device := range hub.Spec.Devices {
		slice.Spec.Devices[i].Basic = flat.DeviceFromHub[BasicDevice](device)
		for name, capacity := range device.Capacity {
			slice.Spec.Devices[i].Basic.Capacity[QualifiedName(name)] = capacity.Value
		}
	}
	return slice
}

// DeviceClassToHub converts a class to v1.
func DeviceClassToHub(class *DeviceClass) *resourcev1.DeviceClass {
	return convert.Alike[resourcev1.DeviceClass](class)
}

// DeviceClassFromHub converts a class from v1.
func DeviceClassFromHub(hub *resourcev1.DeviceClass) *DeviceClass {
	return convert.Alike[DeviceClass](hub)
}
