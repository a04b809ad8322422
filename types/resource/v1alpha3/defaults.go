package v1alpha3

import (
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/resource/internal/flat"
)

// DefaultResourceClaim makes each request one for a single device unless it
// says otherwise, and each toleration a test for equality.
func DefaultResourceClaim(env defaults.Env, claim *ResourceClaim) {
	defaultRequests(env, claim.Spec.Devices.Requests)
	if allocation := claim.Status.Allocation; allocation != nil {
		for i := range allocation.Devices.Results {
			defaultTolerations(allocation.Devices.Results[i].Tolerations)
		}
	}
}

// DefaultResourceClaimTemplate is [DefaultResourceClaim] for a template.
func DefaultResourceClaimTemplate(env defaults.Env, template *ResourceClaimTemplate) {
	defaultRequests(env, template.Spec.Spec.Devices.Requests)
}

// DefaultResourceSlice stamps each taint that has no timeAdded with env's time.
func DefaultResourceSlice(env defaults.Env, slice *ResourceSlice) {
	for _, device := range slice.Spec.Devices {
		if device.Basic != nil {
			for i := range device.Basic.Taints {
				defaults.Pointer(&device.Basic.Taints[i].TimeAdded, env.Now())
			}
		}
	}
}

// DefaultResourcePoolStatusRequest limits the answer to 100 pools.
func DefaultResourcePoolStatusRequest(_ defaults.Env, request *ResourcePoolStatusRequest) {
	defaults.Pointer(&request.Spec.Limit, resourcev1alpha3.ResourcePoolStatusRequestLimitDefault)
}

func defaultRequests(env defaults.Env, requests []DeviceRequest) {
	for i := range requests {
		request := &requests[i]
		flat.DefaultRequest(env, request.DeviceClassName, &request.AllocationMode, &request.Count)
		if env.Before(featuregates.V1_32) && request.AdminAccess != nil && !*request.AdminAccess {
			request.AdminAccess = nil // in 1.31 false is the same as unset
		}
		defaultTolerations(request.Tolerations)
		for j := range request.FirstAvailable {
			choice := &request.FirstAvailable[j]
			flat.DefaultAmount(&choice.AllocationMode, &choice.Count)
			defaultTolerations(choice.Tolerations)
		}
	}
}

func defaultTolerations(tolerations []DeviceToleration) {
	for i := range tolerations {
		defaults.Value(&tolerations[i].Operator, DeviceTolerationOpEqual)
	}
}
