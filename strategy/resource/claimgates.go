package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/dra"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	. "github.com/kubevet/kubevet/validation"
)

func claimGates(c Cursor, claim *resourcev1.ResourceClaim) {
	requestGates(c.Field("spec").Field("devices"), &claim.Spec.Devices)
	if c.Since(featuregates.V1_35) && !c.Creating() {
		// What the old spec uses keeps fields of the status, but not the other way round.
		requestGates(c.Field("spec").Scope("spec").Field("devices"), &claim.Spec.Devices)
	}

	c, status := c.Field("status"), &claim.Status
	if status.Allocation != nil {
		allocationGates(c.Field("allocation"), status.Allocation)
	}
	GatedList(c.Field("devices"), featuregates.DRAResourceClaimDeviceStatus, &status.Devices)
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
		GatedList(c.Field("firstAvailable"), featuregates.DRAPrioritizedList, &request.FirstAvailable)
		for j := range request.FirstAvailable {
			c, choice := c.Field("firstAvailable").Index(j), &request.FirstAvailable[j]
			tolerationsGate(c, &choice.Tolerations)
			Gated(c.Field("capacity"), featuregates.DRAConsumableCapacity, &choice.Capacity)
			GatedList(c.Field("derivedAttributes"), featuregates.DRADerivedAttributes, &choice.DerivedAttributes)
		}
	}
	for i := range claim.Constraints {
		c, distinct := c.Field("constraints").Index(i).Field("distinctAttribute"), &claim.Constraints[i].DistinctAttribute
		if c.Since(featuregates.V1_35) {
			Gated(c, featuregates.DRAConsumableCapacity, distinct)
		} else if *distinct != nil { // 1.34 forgets to drop it
			gating.CountsAsUse(c, featuregates.DRAConsumableCapacity)
		}
	}
}

func exactRequestGates(c Cursor, request *resourcev1.ExactDeviceRequest) {
	if !sentFlat(c) {
		c = c.Field("exactly")
	}
	if c.Since(featuregates.V1_32) { // before, it had no gate of its own
		Gated(c.Field("adminAccess"), featuregates.DRAAdminAccess, &request.AdminAccess)
	}
	tolerationsGate(c, &request.Tolerations)
	Gated(c.Field("capacity"), featuregates.DRAConsumableCapacity, &request.Capacity)
	GatedList(c.Field("derivedAttributes"), featuregates.DRADerivedAttributes, &request.DerivedAttributes)
}

// tolerationsGate states the tolerations of a request, which the server drops
// since 1.35. It never drops their copy in an allocation.
func tolerationsGate(request Cursor, tolerations *[]resourcev1.DeviceToleration) {
	if request.Since(featuregates.V1_35) {
		GatedList(request.Field("tolerations"), featuregates.DRADeviceTaints, tolerations)
	}
}

func allocationGates(c Cursor, allocation *resourcev1.AllocationResult) {
	if c.Before(featuregates.V1_35) { // later releases forget to drop it
		gatedByBinding(c.Field("allocationTimestamp"), &allocation.AllocationTimestamp)
	}
	for i := range allocation.Devices.Results {
		c, result := c.Field("devices").Field("results").Index(i), &allocation.Devices.Results[i]
		Gated(c.Field("adminAccess"), featuregates.DRAAdminAccess, &result.AdminAccess)
		gatedByBinding(c.Field("bindingConditions"), &result.BindingConditions)
		gatedByBinding(c.Field("bindingFailureConditions"), &result.BindingFailureConditions)
		Gated(c.Field("shareID"), featuregates.DRAConsumableCapacity, &result.ShareID)
		Gated(c.Field("consumedCapacity"), featuregates.DRAConsumableCapacity, &result.ConsumedCapacity)
		GatedList(c.Field("skipNodeOperations"), featuregates.DRAOptionalNodeOperations, &result.SkipNodeOperations)
	}
}

// gatedByBinding states a field of binding conditions, which need two gates.
func gatedByBinding[V any](c Cursor, field *V) {
	Gated(c, featuregates.DRADeviceBindingConditions, field)
	Gated(c.Scope("binding"), featuregates.DRAResourceClaimDeviceStatus, field)
}

func sentFlat(c Cursor) bool {
	return dra.SentFlat(c.Request().APIVersion, c.Request().Gates.Release())
}
