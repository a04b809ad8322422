package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// PersistentVolume and its parts.
type (
	PersistentVolume       = corev1.PersistentVolume
	PersistentVolumeSpec   = corev1.PersistentVolumeSpec
	PersistentVolumeSource = corev1.PersistentVolumeSource
	PersistentVolumeStatus = corev1.PersistentVolumeStatus
)

// DefaultPersistentVolume fills in what a PersistentVolume leaves out.
func DefaultPersistentVolume(env defaults.Env, volume *PersistentVolume) {
	defaults.Value(&volume.Spec.PersistentVolumeReclaimPolicy, corev1.PersistentVolumeReclaimRetain)
	defaults.Pointer(&volume.Spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	defaults.Value(&volume.Status.Phase, corev1.VolumePending)
	DefaultInlineVolumeSpec(env, &volume.Spec)
}

// DefaultInlineVolumeSpec fills in the spec of a PersistentVolume that stands
// in another object, where it gets no reclaim policy and no volume mode.
func DefaultInlineVolumeSpec(_ defaults.Env, spec *PersistentVolumeSpec) {
	defaultResourceList(spec.Capacity)
	defaultHostPath(spec.HostPath)
	defaultAzureDisk(spec.AzureDisk)
	if s := spec.ISCSI; s != nil {
		defaultISCSI(&s.ISCSIInterface)
	}
	if s := spec.RBD; s != nil {
		defaultRBD(&s.RBDPool, &s.RadosUser, &s.Keyring)
	}
	if s := spec.ScaleIO; s != nil {
		defaultScaleIO(&s.StorageMode, &s.FSType)
	}
}
