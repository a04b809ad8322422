package storage

import (
	storagev1 "k8s.io/api/storage/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// CSIStorageCapacity checks a CSIStorageCapacity.
func CSIStorageCapacity(c Cursor, capacity *storagev1.CSIStorageCapacity) {
	ObjectName(c, &capacity.ObjectMeta, DNSSubdomain)
	LabelSelectorShape(common.Earns(c.Field("nodeTopology"), "storageCapacity.selectorValues"), capacity.NodeTopology)
	LabelSelectorValues(c.Field("nodeTopology").Waive("storageCapacity.selectorValues"), capacity.NodeTopology)
	Is(c.Field("storageClassName"), capacity.StorageClassName, DNSSubdomain)
	if capacity.Capacity != nil {
		NonNegativeQuantity(c.Field("capacity"), *capacity.Capacity)
	}
}

// CSIStorageCapacityTransition checks what an update changes in a CSIStorageCapacity.
func CSIStorageCapacityTransition(c Cursor, capacity, old *storagev1.CSIStorageCapacity) {
	Immutable(c.Field("nodeTopology"), &capacity.NodeTopology, &old.NodeTopology)
	Immutable(c.Field("storageClassName"), &capacity.StorageClassName, &old.StorageClassName)
}
