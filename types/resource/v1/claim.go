package v1

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds that ask for devices, and their key parts.
type (
	ResourceClaim                  = resourcev1.ResourceClaim
	ResourceClaimSpec              = resourcev1.ResourceClaimSpec
	ResourceClaimStatus            = resourcev1.ResourceClaimStatus
	ResourceClaimConsumerReference = resourcev1.ResourceClaimConsumerReference
	ResourceClaimTemplate          = resourcev1.ResourceClaimTemplate
	DeviceRequest                  = resourcev1.DeviceRequest
	DeviceToleration               = resourcev1.DeviceToleration
	AllocationResult               = resourcev1.AllocationResult
	DeviceClass                    = resourcev1.DeviceClass
	DeviceSelector                 = resourcev1.DeviceSelector
)

// DefaultResourceClaim makes each request one for a single device unless it
// says otherwise, and each toleration a test for equality.
func DefaultResourceClaim(_ defaults.Env, claim *ResourceClaim) {
	defaultRequests(claim.Spec.Devices.Requests)
	if allocation := claim.Status.Allocation; allocation != nil {
		for i := range allocation.Devices.Results {
			defaultTolerations(allocation.Devices.Results[i].Tolerations)
		}
	}
}

// DefaultResourceClaimTemplate is [DefaultResourceClaim] for a template.
func DefaultResourceClaimTemplate(_ defaults.Env, template *ResourceClaimTemplate) {
	defaultRequests(template.Spec.Spec.Devices.Requests)
}

func defaultRequests(requests []DeviceRequest) {
	for i := range requests {
		if exactly := requests[i].Exactly; exactly != nil {
			defaultAmount(&exactly.AllocationMode, &exactly.Count)
			defaultTolerations(exactly.Tolerations)
		}
		for j := range requests[i].FirstAvailable {
			choice := &requests[i].FirstAvailable[j]
			defaultAmount(&choice.AllocationMode, &choice.Count)
			defaultTolerations(choice.Tolerations)
		}
	}
}

func defaultAmount(mode *resourcev1.DeviceAllocationMode, count *int64) {
	defaults.Value(mode, resourcev1.DeviceAllocationModeExactCount)
	if *mode == resourcev1.DeviceAllocationModeExactCount {
		defaults.Value(count, 1)
	}
}

func defaultTolerations(tolerations []DeviceToleration) {
	for i := range tolerations {
		defaults.Value(&tolerations[i].Operator, resourcev1.DeviceTolerationOpEqual)
	}
}
