package v1beta1

import (
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"

	"github.com/kubevet/kubevet/types/internal/convert"
	"github.com/kubevet/kubevet/types/resource/internal/flat"
)

// ResourceClaimToHub converts a claim to v1.
func ResourceClaimToHub(claim *resourcev1beta1.ResourceClaim) *resourcev1.ResourceClaim {
	hub := convert.Alike[resourcev1.ResourceClaim](claim)
	flat.RequestsToHub(hub.Spec.Devices.Requests, claim.Spec.Devices.Requests)
	return hub
}

// ResourceClaimFromHub converts a claim from v1.
func ResourceClaimFromHub(hub *resourcev1.ResourceClaim) *resourcev1beta1.ResourceClaim {
	claim := convert.Alike[resourcev1beta1.ResourceClaim](hub)
	flat.RequestsFromHub(claim.Spec.Devices.Requests, hub.Spec.Devices.Requests)
	return claim
}

// ResourceClaimTemplateToHub converts a template to v1.
func ResourceClaimTemplateToHub(template *resourcev1beta1.ResourceClaimTemplate) *resourcev1.ResourceClaimTemplate {
	hub := convert.Alike[resourcev1.ResourceClaimTemplate](template)
	flat.RequestsToHub(hub.Spec.Spec.Devices.Requests, template.Spec.Spec.Devices.Requests)
	return hub
}

// ResourceClaimTemplateFromHub converts a template from v1.
func ResourceClaimTemplateFromHub(hub *resourcev1.ResourceClaimTemplate) *resourcev1beta1.ResourceClaimTemplate {
	template := convert.Alike[resourcev1beta1.ResourceClaimTemplate](hub)
	flat.RequestsFromHub(template.Spec.Spec.Devices.Requests, hub.Spec.Spec.Devices.Requests)
	return template
}

// ResourceSliceToHub converts a slice to v1.
func ResourceSliceToHub(slice *resourcev1beta1.ResourceSlice) *resourcev1.ResourceSlice {
	hub := convert.Alike[resourcev1.ResourceSlice](slice)
	for i, device := range slice.Spec.Devices {
		flat.DeviceToHub(&hub.Spec.Devices[i], device.Basic)
	}
	return hub
}

// ResourceSliceFromHub converts a slice from v1.
func ResourceSliceFromHub(hub *resourcev1.ResourceSlice) *resourcev1beta1.ResourceSlice {
	slice := convert.Alike[resourcev1beta1.ResourceSlice](hub)
	for i, device := range hub.Spec.Devices {
		slice.Spec.Devices[i].Basic = flat.DeviceFromHub[resourcev1beta1.BasicDevice](device)
	}
	return slice
}
