package resource

import (
	"github.com/kubevet/kubevet/types/resource/v1alpha3"
	. "github.com/kubevet/kubevet/validation"
)

// In 1.31 a driver's own controller could allocate a claim. The fields for that
// exist only in v1alpha3, so these rules are the hub's with those fields added.

// AlphaResourceClaim is [ResourceClaim] for v1alpha3.
func AlphaResourceClaim(c Cursor, claim *v1alpha3.ResourceClaim) {
	ResourceClaim(c, v1alpha3.ResourceClaimToHub(claim))
	controllerName(c.Field("spec"), claim.Spec.Controller)
}

// AlphaResourceClaimTransition is [ResourceClaimTransition] for v1alpha3.
func AlphaResourceClaimTransition(c Cursor, claim, old *v1alpha3.ResourceClaim) {
	Immutable(c.Field("spec"), &claim.Spec, &old.Spec)
}

// AlphaResourceClaimStatus is [ResourceClaimStatus] for v1alpha3.
func AlphaResourceClaimStatus(c Cursor, claim *v1alpha3.ResourceClaim) {
	ResourceClaimStatus(c, v1alpha3.ResourceClaimToHub(claim))
	switch c, status := c.Field("status"), &claim.Status; {
	case status.Allocation != nil:
		controllerName(c.Field("allocation"), status.Allocation.Controller)
	case status.DeallocationRequested:
		c.Forbidden("resourceClaim.deallocateNothing", "deallocationRequested goes when the allocation does")
	}
}

// AlphaResourceClaimStatusTransition is [ResourceClaimStatusTransition] for v1alpha3.
func AlphaResourceClaimStatusTransition(c Cursor, claim, old *v1alpha3.ResourceClaim) {
	hub, oldHub := v1alpha3.ResourceClaimToHub(claim), v1alpha3.ResourceClaimToHub(old)
	ResourceClaimStatusTransition(c, hub, oldHub)

	c, status, was := c.Field("status"), &claim.Status, &old.Status
	if status.Allocation != nil && was.Allocation != nil {
		Immutable(c.Field("allocation"), &status.Allocation.Controller, &was.Allocation.Controller)
	}
	if status.DeallocationRequested {
		noNewConsumers(c.Field("reservedFor"), &hub.Status, &oldHub.Status, "deallocated")
	}
	switch c := c.Field("deallocationRequested"); {
	case status.DeallocationRequested == was.DeallocationRequested:
	case status.DeallocationRequested && len(status.ReservedFor) > 0:
		c.Forbidden("resourceClaim.deallocateInUse", "the claim is in use; empty reservedFor first")
	case was.DeallocationRequested && status.Allocation != nil:
		c.Forbidden("resourceClaim.deallocationWithdrawn", "once set, it stays until the allocation is gone")
	}
}

// AlphaResourceClaimTemplate is [ResourceClaimTemplate] for v1alpha3.
func AlphaResourceClaimTemplate(c Cursor, template *v1alpha3.ResourceClaimTemplate) {
	ResourceClaimTemplate(c, v1alpha3.ResourceClaimTemplateToHub(template))
	controllerName(c.Field("spec").Field("spec"), template.Spec.Spec.Controller)
}

// AlphaResourceClaimTemplateTransition is [ResourceClaimTemplateTransition] for v1alpha3.
func AlphaResourceClaimTemplateTransition(c Cursor, template, old *v1alpha3.ResourceClaimTemplate) {
	ResourceClaimTemplateTransition(c, v1alpha3.ResourceClaimTemplateToHub(template), v1alpha3.ResourceClaimTemplateToHub(old))
	Immutable(c.Field("spec"), &template.Spec.Spec.Controller, &old.Spec.Spec.Controller)
}

// AlphaDeviceClass is [DeviceClass] for v1alpha3.
func AlphaDeviceClass(c Cursor, class *v1alpha3.DeviceClass) {
	DeviceClass(c, v1alpha3.DeviceClassToHub(class))
	nodeSelector(c.Field("suitableNodes"), class.Spec.SuitableNodes) // the server's path has no "spec"
}

// AlphaDeviceClassTransition is [DeviceClassTransition] for v1alpha3.
func AlphaDeviceClassTransition(c Cursor, class, old *v1alpha3.DeviceClass) {
	DeviceClassTransition(c, v1alpha3.DeviceClassToHub(class), v1alpha3.DeviceClassToHub(old))
}

func controllerName(parent Cursor, name string) {
	if name != "" {
		driverName(parent.Field("controller"), name)
	}
}
