// Package v1 names the kinds of storage.k8s.io/v1, and holds their defaults.
package v1

import (
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubevet/kubevet/featuregates"
	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds and their key parts.
type (
	CSIDriver              = storagev1.CSIDriver
	CSIDriverSpec          = storagev1.CSIDriverSpec
	CSINode                = storagev1.CSINode
	CSINodeDriver          = storagev1.CSINodeDriver
	CSIStorageCapacity     = storagev1.CSIStorageCapacity
	StorageClass           = storagev1.StorageClass
	VolumeAttachment       = storagev1.VolumeAttachment
	VolumeAttachmentSpec   = storagev1.VolumeAttachmentSpec
	VolumeAttachmentStatus = storagev1.VolumeAttachmentStatus
	VolumeAttributesClass  = storagev1.VolumeAttributesClass
)

// DefaultStorageClass fills in what a StorageClass leaves out.
func DefaultStorageClass(_ defaults.Env, class *StorageClass) {
	defaults.Pointer(&class.ReclaimPolicy, corev1.PersistentVolumeReclaimDelete)
	defaults.Pointer(&class.VolumeBindingMode, storagev1.VolumeBindingImmediate)
}

// DefaultCSIDriver fills in what a CSIDriver leaves out.
func DefaultCSIDriver(env defaults.Env, driver *CSIDriver) {
	spec := &driver.Spec
	defaults.Pointer(&spec.AttachRequired, true)
	defaults.Pointer(&spec.PodInfoOnMount, false)
	defaults.Pointer(&spec.StorageCapacity, false)
	defaults.Pointer(&spec.RequiresRepublish, false)
	defaults.Pointer(&spec.FSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
	if len(spec.VolumeLifecycleModes) == 0 {
		spec.VolumeLifecycleModes = []storagev1.VolumeLifecycleMode{storagev1.VolumeLifecyclePersistent}
	}
	if env.Enabled(featuregates.SELinuxMountReadWriteOncePod) {
		defaults.Pointer(&spec.SELinuxMount, false)
	}
	if env.Enabled(featuregates.VolumeLimitScaling) && env.Since(featuregates.V1_36) { // the gate is older than the field
		defaults.Pointer(&spec.PreventPodSchedulingIfMissing, false)
	}
}

// DefaultVolumeAttachment fills in the volume that an attachment spells out, if it does.
func DefaultVolumeAttachment(env defaults.Env, attachment *VolumeAttachment) {
	if spec := attachment.Spec.Source.InlineVolumeSpec; spec != nil {
		core.DefaultInlineVolumeSpec(env, spec)
	}
}
