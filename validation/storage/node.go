package storage

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// CSINode checks a CSINode.
func CSINode(c Cursor, node *storagev1.CSINode) {
	ObjectName(c, &node.ObjectMeta, DNSSubdomain)
	var names Seen[string]
	for i := range node.Spec.Drivers {
		c, driver := c.Field("spec").Field("drivers").Index(i), &node.Spec.Drivers[i]
		common.CSIDriverName(c.Field("name"), driver.Name)
		names.Unique(c.Field("name"), driver.Name)
		if id := driver.NodeID; Required(c.Field("nodeID"), id) && len(id) > 256 {
			c.Field("nodeID").Invalid("csiNode.nodeID", id, "is %d bytes long; the limit is 256", len(id))
		}
		if driver.Allocatable != nil {
			NonNegativeIfSet(c.Field("allocatable").Field("count"), driver.Allocatable.Count)
		}
		topologyKeys(c, driver.TopologyKeys)
	}
}

// topologyKeys reports at the driver, as the server does.
func topologyKeys(c Cursor, keys []string) {
	var seen Seen[string]
	for _, key := range keys {
		if key == "" {
			c.Required("csiNode.topologyKey", "one of its topologyKeys is empty")
		}
		Is(c, key, LabelKey)
		seen.Unique(c, key)
	}
}

// CSINodeTransition checks that the drivers that stay on a node stay as they are.
func CSINodeTransition(c Cursor, node, old *storagev1.CSINode) {
	at := c.Field("spec").Field("drivers")
	if c.Before(featuregates.V1_33) {
		at = c.Field("CSINodeDriver")
	}
	differ := func(a, b *storagev1.CSINodeDriver) bool {
		return a.NodeID != b.NodeID || !slices.Equal(a.TopologyKeys, b.TopologyKeys) ||
			!c.Enabled(featuregates.MutableCSINodeAllocatableCount) && !Equal(a.Allocatable, b.Allocatable)
	}
	// An invalid node has several drivers of a name. Two that differ are enough to keep: none equals both.
	before := make(map[string][]*storagev1.CSINodeDriver, len(old.Spec.Drivers))
	for i := range old.Spec.Drivers {
		was := &old.Spec.Drivers[i]
		if kept := before[was.Name]; len(kept) == 0 || len(kept) == 1 && differ(kept[0], was) {
			before[was.Name] = append(kept, was)
		}
	}
	for i := range node.Spec.Drivers {
		driver := &node.Spec.Drivers[i]
		for _, was := range before[driver.Name] {
			if differ(driver, was) {
				at.Invalid("csiNode.immutableDriver", driver.Name, common.FieldImmutable+": a driver has to be removed and added again to change %s",
					Changes(c.Field("spec").Field("drivers").Index(i), driver, was))
				break
			}
		}
	}
}

// CSINodeStatus checks a CSINode's status.
func CSINodeStatus(c Cursor, node *storagev1.CSINode) {
	var drivers Seen[string]
	for i := range node.Status.StorageHealth {
		c, health := c.Field("status").Field("storageHealth").Index(i), &node.Status.StorageHealth[i]
		common.CSIDriverName(c.Field("name"), health.Name)
		drivers.Unique(c, health.Name)
		if c := c.Field("healthConditions"); MaxItems(c, len(health.HealthConditions), 16) {
			for j := range health.HealthConditions {
				healthCondition(c.Index(j), &health.HealthConditions[j])
			}
		}
	}
}

func healthCondition(c Cursor, condition *storagev1.StorageHealthCondition) {
	OneOf(c.Field("status"), condition.Status, storagev1.StorageDegraded, storagev1.StorageUnreachable)
	RequiredAs(c.Field("reason"), condition.Reason, ConditionReason)
	MaxLength(c.Field("reason"), len(condition.Reason), 256)
	MaxLength(c.Field("message"), len(condition.Message), 1024)
	OneOfIfSet(c.Field("accessMode"), condition.AccessMode, corev1.ReadOnlyMany, corev1.ReadWriteMany, corev1.ReadWriteOnce, corev1.ReadWriteOncePod)
	OneOfIfSet(c.Field("volumeMode"), condition.VolumeMode, corev1.PersistentVolumeBlock, corev1.PersistentVolumeFilesystem)
}
