package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/deviceshape"
	. "github.com/kubevet/kubevet/validation"
)

func claimGates(c Cursor, claim *resourcev1.ResourceClaim) {
	requestGates(c.Field("spec").Field("devices"), &claim.Spec.Devices)

	c, status := c.Field("status"), &claim.Status
	if status.Allocation != nil {
		allocationGates(c.Field("allocation"), status.Allocation)
	}
	Gated(c.Field("devices"), featuregates.DRAResourceClaimDeviceStatus, &status.Devices)
	for i := range status.Devices {
		Gated(c.Field("devices").Index(i).Field("shareID"), featuregates.DRAConsumableCapacity, &status.Devices[i].ShareID)
	}
}

func templateGates(c Cursor, template *resourcev1.ResourceClaimTemplate) {
	requestGates(c.Field("spec").Field("spec").Field("devices"), &template.Spec.Spec.Devices)
}

func requestGates(c Cursor, claim *resourcev1.DeviceClaim) {
	for i := range claim.Requests {
		c, request := c.Field("requests").Index(i), &claim.Requests[i]
		if request.Exactly != nil {
			exactRequestGates(c, request.Exactly)
		}
		Gated(c.Field("firstAvailable"), featuregates.DRAPrioritizedList, &request.FirstAvailable)
		for j := range request.FirstAvailable {
			c, choice := c.Field("firstAvailable").Index(j), &request.FirstAvailable[j]
			Gated(c.Field("tolerations"), featuregates.DRADeviceTaints, &choice.Tolerations)
			Gated(c.Field("capacity"), featuregates.DRAConsumableCapacity, &choice.Capacity)
			Gated(c.Field("derivedAttributes"), featuregates.DRADerivedAttributes, &choice.DerivedAttributes)
		}
	}
	for i := range claim.Constraints {
		Gated(c.Field("constraints").Index(i).Field("distinctAttribute"), featuregates.DRAConsumableCapacity, &claim.Constraints[i].DistinctAttribute)
	}
}

func exactRequestGates(c Cursor, request *resourcev1.ExactDeviceRequest) {
	if !deviceshape.SentFlat(c) {
		c = c.Field("exactly")
	}
	if c.Since(featuregates.V1_32) { // before, it had no gate of its own
		Gated(c.Field("adminAccess"), featuregates.DRAAdminAccess, &request.AdminAccess)
	}
	Gated(c.Field("tolerations"), featuregates.DRADeviceTaints, &request.Tolerations)
	Gated(c.Field("capacity"), featuregates.DRAConsumableCapacity, &request.Capacity)
	Gated(c.Field("derivedAttributes"), featuregates.DRADerivedAttributes, &request.DerivedAttributes)
}

func allocationGates(c Cursor, allocation *resourcev1.AllocationResult) {
	gatedByBinding(c.Field("allocationTimestamp"), &allocation.AllocationTimestamp)
	for i := range allocation.Devices.Results {
		c, result := c.Field("devices").Field("results").Index(i), &allocation.Devices.Results[i]
		Gated(c.Field("adminAccess"), featuregates.DRAAdminAccess, &result.AdminAccess)
		Gated(c.Field("tolerations"), featuregates.DRADeviceTaints, &result.Tolerations)
		gatedByBinding(c.Field("bindingConditions"), &result.BindingConditions)
		gatedByBinding(c.Field("bindingFailureConditions"), &result.BindingFailureConditions)
		Gated(c.Field("shareID"), featuregates.DRAConsumableCapacity, &result.ShareID)
		Gated(c.Field("consumedCapacity"), featuregates.DRAConsumableCapacity, &result.ConsumedCapacity)
		Gated(c.Field("skipNodeOperations"), featuregates.DRAOptionalNodeOperations, &result.SkipNodeOperations)
	}
}

// gatedByBinding states a field of binding conditions, which need two gates.
func gatedByBinding[V any](c Cursor, field *V) {
	Gated(c, featuregates.DRADeviceBindingConditions, field)
	Gated(c.Scope("binding"), featuregates.DRAResourceClaimDeviceStatus, field)
}
