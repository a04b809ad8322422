package resource

import (
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ResourceClaimStatus checks the status of a claim. The allocation is left to
// [ResourceClaimStatusTransition].
func ResourceClaimStatus(c Cursor, claim *resourcev1.ResourceClaim) {
	c, status := c.Field("status"), &claim.Status
	consumers(c.Field("reservedFor"), status.ReservedFor)
	if len(status.ReservedFor) > 0 && status.Allocation == nil {
		c.Field("reservedFor").Forbidden("resourceClaim.reservedUnallocated", "a claim can be reserved only while it has an allocation")
	}
	deviceStatuses(c.Field("devices"), status)
}

// ResourceClaimStatusTransition checks a new allocation, that one which stays is
// unchanged, and that a claim which is being deleted gains no consumers.
func ResourceClaimStatusTransition(c Cursor, claim, old *resourcev1.ResourceClaim) {
	c, status := c.Field("status"), &claim.Status
	if c := c.Field("allocation"); status.Allocation != nil {
		if old.Status.Allocation != nil {
			if byMarkers(c) {
				common.Unchanged(c, status.Allocation, old.Status.Allocation)
			} else {
				Immutable(c, status.Allocation, old.Status.Allocation)
			}
		}
		if old.Status.Allocation == nil || c.Before(featuregates.V1_32) {
			allocation(c, status.Allocation, claim.Spec.Devices.Requests)
		}
	}
	allocatedAdminAccess(c, status, &old.Status)
	if claim.DeletionTimestamp != nil {
		noNewConsumers(c.Field("reservedFor"), status, &old.Status, "deleted")
	}
}

func consumers(c Cursor, list []resourcev1.ResourceClaimConsumerReference) {
	limit := resourcev1.ResourceClaimReservedForMaxSize
	if c.Before(featuregates.V1_32) {
		limit = 32
	}
	if !fits(marked(c), len(list), limit) {
		return
	}
	var uids Seen[types.UID]
	for i := range list {
		c, consumer := c.Index(i), &list[i]
		Required(c.Field("resource"), consumer.Resource)
		Required(c.Field("name"), consumer.Name)
		Required(c.Field("uid"), consumer.UID)
		uids.Unique(marked(itemKey(c, "uid")), consumer.UID)
	}
}

func noNewConsumers(c Cursor, status, old *resourcev1.ResourceClaimStatus, being string) {
	if status.Allocation == nil {
		return // any consumer is refused already
	}
	var had Seen[resourcev1.ResourceClaimConsumerReference]
	for _, consumer := range old.ReservedFor {
		had.Add(consumer)
	}
	for _, consumer := range status.ReservedFor {
		if !had.Has(consumer) {
			c.Forbidden("resourceClaim.lateConsumer", "the claim is being %s, so it is too late to reserve it for %q", being, consumer.Name)
		}
	}
}
