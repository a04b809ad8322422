package resource

import (
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// ResourcePoolStatusRequest checks a request for a summary of pools, apart from
// its status. The name and spec, which cannot change, are checked only on create.
func ResourcePoolStatusRequest(c Cursor, request *resourcev1alpha3.ResourcePoolStatusRequest) {
	if !c.Creating() {
		return
	}
	ObjectName(c, &request.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &request.Spec
	RequiredAs(c.Field("driver"), spec.Driver, caselessSubdomain)
	if name := spec.PoolName; name != nil {
		Is(c.Field("poolName"), *name, poolSegments)
		MaxLength(c.Field("poolName"), len(*name), resourcev1.PoolNameMaxLength)
	}
	if Required(c.Field("limit"), spec.Limit) {
		Between(c.Field("limit"), *spec.Limit, 1, resourcev1alpha3.ResourcePoolStatusRequestLimitMax)
	}
	if name := spec.DefaultPartitionTypeAttribute; name != nil {
		partitionTypeName(c.Field("defaultPartitionTypeAttribute"), *name)
	}
}

// ResourcePoolStatusRequestTransition checks that an update leaves the spec alone.
func ResourcePoolStatusRequestTransition(c Cursor, request, old *resourcev1alpha3.ResourcePoolStatusRequest) {
	Immutable(c.Field("spec"), &request.Spec, &old.Spec)
}

// ResourcePoolStatusRequestStatus checks the summary of pools.
func ResourcePoolStatusRequestStatus(c Cursor, request *resourcev1alpha3.ResourcePoolStatusRequest) {
	c, status := c.Field("status"), request.Status
	if status == nil {
		return
	}
	c = c.Ratchet() // these rules are stated by markers
	tally(c.Field("poolCount"), status.PoolCount)
	if c := c.Field("conditions"); MaxItems(c, len(status.Conditions), 10) && c.Before(featuregates.V1_37) {
		var seen Seen[string]
		for i := range status.Conditions {
			seen.Unique(c.Index(i), status.Conditions[i].Type)
		}
	}
	if c := c.Field("pools"); MaxItems(c, len(status.Pools), int(resourcev1alpha3.ResourcePoolStatusRequestLimitMax)) {
		for i := range status.Pools {
			poolSummary(c.Index(i), &status.Pools[i])
		}
	}
}

// ResourcePoolStatusRequestStatusTransition checks that the summary is written only once.
func ResourcePoolStatusRequestStatusTransition(c Cursor, request, old *resourcev1alpha3.ResourcePoolStatusRequest) {
	if old.Status != nil {
		Immutable(c.Field("status"), &request.Status, &old.Status)
	} else if request.Status != nil {
		Conditions(c.Field("status").Field("conditions"), request.Status.Conditions)
	}
}

func poolSummary(c Cursor, pool *resourcev1alpha3.PoolStatus) {
	RequiredAs(c.Field("driver"), pool.Driver, caselessSubdomain)
	poolName(c.Field("poolName"), pool.PoolName)
	Required(c.Field("generation"), pool.Generation)
	NonNegative(c.Field("generation"), pool.Generation)
	AtLeast(c.Field("resourceSliceCount"), ptr.Deref(pool.ResourceSliceCount, 1), 1)
	NonNegativeIfSet(c.Field("totalDevices"), pool.TotalDevices)
	NonNegativeIfSet(c.Field("allocatedDevices"), pool.AllocatedDevices)
	NonNegativeIfSet(c.Field("availableDevices"), pool.AvailableDevices)
	NonNegativeIfSet(c.Field("unavailableDevices"), pool.UnavailableDevices)
	IsIfSet(c.Field("nodeName"), pool.NodeName, DNSSubdomain)
	MaxLength(c.Field("validationError"), len(ptr.Deref(pool.ValidationError, "")), 256)
	partitionSummary(c.Field("partitionSummary"), pool.PartitionSummary)
	if pool.ShareableSummary != nil {
		shareableSummary(c.Field("shareableSummary"), pool.ShareableSummary)
	}
}

const maxSummaryItems = 32

func partitionSummary(c Cursor, partitions []resourcev1alpha3.PartitionTypeStatus) {
	if !MaxItems(c, len(partitions), maxSummaryItems) {
		return
	}
	var seen Seen[[2]string]
	for i := range partitions {
		c, partition := c.Index(i), &partitions[i]
		Required(c.Field("attribute"), partition.Attribute)
		Required(c.Field("type"), partition.Type)
		seen.Unique(c, [2]string{partition.Attribute, partition.Type})
		tally(c.Field("total"), partition.Total)
		tally(c.Field("allocatable"), partition.Allocatable)
	}
}

func shareableSummary(c Cursor, summary *resourcev1alpha3.ShareableSummaryStatus) {
	tally(c.Field("fullyAvailableDevices"), summary.FullyAvailableDevices)
	tally(c.Field("partiallyAvailableDevices"), summary.PartiallyAvailableDevices)
	if c := c.Field("capacity"); MaxItems(c, len(summary.Capacity), maxSummaryItems) {
		for i := range summary.Capacity {
			c, capacity := c.Index(i), &summary.Capacity[i]
			Required(c.Field("name"), capacity.Name)
			Required(c.Field("total"), capacity.Total)
			Required(c.Field("consumed"), capacity.Consumed)
			Required(c.Field("available"), capacity.Available)
		}
	}
}

// tally checks a count that has to be given.
func tally(c Cursor, n *int32) {
	Required(c, n)
	NonNegativeIfSet(c, n)
}
