package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/storage"
	"github.com/kubevet/kubevet/strategy/storagemigration"
)

var storageKinds = []strategy.Kind{
	core.ConfigMap, core.Namespace, core.PersistentVolume, core.PersistentVolumeClaim, core.Secret, core.ServiceAccount,
	storage.CSIDriver, storage.CSINode, storage.CSIStorageCapacity, storage.StorageClass, storage.VolumeAttachment, storage.VolumeAttributesClass,
	storagemigration.StorageVersionMigration,
}
