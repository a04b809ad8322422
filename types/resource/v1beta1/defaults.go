package v1beta1

import (
	resourcev1beta1 "k8s.io/api/resource/v1beta1"

	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/resource/internal/flat"
)

// DefaultResourceClaim makes each request one for a single device unless it
// says otherwise, and each toleration a test for equality.
func DefaultResourceClaim(env defaults.Env, claim *resourcev1beta1.ResourceClaim) {
	defaultRequests(env, claim.Spec.Devices.Requests)
	if allocation := claim.Status.Allocation; allocation != nil {
		for i := range allocation.Devices.Results {
			defaultTolerations(allocation.Devices.Results[i].Tolerations)
		}
	}
}

// DefaultResourceClaimTemplate is [DefaultResourceClaim] for a template.
func DefaultResourceClaimTemplate(env defaults.Env, template *resourcev1beta1.ResourceClaimTemplate) {
	defaultRequests(env, template.Spec.Spec.Devices.Requests)
}

// DefaultResourceSlice stamps each taint that has no timeAdded with env's time.
func DefaultResourceSlice(env defaults.Env, slice *resourcev1beta1.ResourceSlice) {
	for _, device := range slice.Spec.Devices {
		if device.Basic != nil {
			for i := range device.Basic.Taints {
				defaults.Pointer(&device.Basic.Taints[i].TimeAdded, env.Now())
			}
		}
	}
}

func defaultRequests(env defaults.Env, requests []resourcev1beta1.DeviceRequest) {
	for i := range requests {
		request := &requests[i]
		flat.DefaultRequest(env, request.DeviceClassName, &request.AllocationMode, &request.Count)
		defaultTolerations(request.Tolerations)
		for j := range request.FirstAvailable {
			choice := &request.FirstAvailable[j]
			flat.DefaultAmount(&choice.AllocationMode, &choice.Count)
			defaultTolerations(choice.Tolerations)
		}
	}
}

func defaultTolerations(tolerations []resourcev1beta1.DeviceToleration) {
	for i := range tolerations {
		defaults.Value(&tolerations[i].Operator, resourcev1beta1.DeviceTolerationOpEqual)
	}
}
