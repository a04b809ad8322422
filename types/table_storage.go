package types

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	storagev1alpha1 "k8s.io/api/storage/v1alpha1"
	storagev1beta1 "k8s.io/api/storage/v1beta1"
	migrationv1 "k8s.io/api/storagemigration/v1"
	migrationv1beta1 "k8s.io/api/storagemigration/v1beta1"

	core "github.com/kubevet/kubevet/types/core/v1"
	storage "github.com/kubevet/kubevet/types/storage/v1"
	migration "github.com/kubevet/kubevet/types/storagemigration/v1"
)

func storageKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion,
			hub[core.ConfigMap](nil),
			hub(core.DefaultNamespace),
			hub(core.DefaultPersistentVolume),
			hub(core.DefaultPersistentVolumeClaim),
			hub(core.DefaultSecret),
			hub[core.ServiceAccount](nil),
		),
		in(storagev1.SchemeGroupVersion,
			hub(storage.DefaultCSIDriver),
			hub[storage.CSINode](nil),
			hub[storage.CSIStorageCapacity](nil),
			hub(storage.DefaultStorageClass),
			hub(storage.DefaultVolumeAttachment),
			hub[storage.VolumeAttributesClass](nil),
		),
		in(storagev1beta1.SchemeGroupVersion, twin[storagev1beta1.VolumeAttributesClass, storage.VolumeAttributesClass](nil)),
		in(storagev1alpha1.SchemeGroupVersion, twin[storagev1alpha1.VolumeAttributesClass, storage.VolumeAttributesClass](nil)),
		in(migrationv1.SchemeGroupVersion, hub[migration.StorageVersionMigration](nil)),
		in(migrationv1beta1.SchemeGroupVersion, twin[migrationv1beta1.StorageVersionMigration, migration.StorageVersionMigration](nil)),
	)
}
