package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// PersistentVolumeClaim and its parts.
type (
	PersistentVolumeClaim         = corev1.PersistentVolumeClaim
	PersistentVolumeClaimSpec     = corev1.PersistentVolumeClaimSpec
	PersistentVolumeClaimStatus   = corev1.PersistentVolumeClaimStatus
	PersistentVolumeClaimTemplate = corev1.PersistentVolumeClaimTemplate
	VolumeResourceRequirements    = corev1.VolumeResourceRequirements
)

// DefaultPersistentVolumeClaim fills in what a claim leaves out.
func DefaultPersistentVolumeClaim(env defaults.Env, claim *PersistentVolumeClaim) {
	DefaultPersistentVolumeClaimSpec(env, &claim.Spec)
	defaults.Value(&claim.Status.Phase, corev1.ClaimPending)
	defaultResourceList(claim.Status.Capacity)
	defaultResourceList(claim.Status.AllocatedResources)
}

// DefaultPersistentVolumeClaimSpec fills in the spec of a claim, or of a template for claims.
func DefaultPersistentVolumeClaimSpec(_ defaults.Env, spec *PersistentVolumeClaimSpec) {
	defaults.Pointer(&spec.VolumeMode, corev1.PersistentVolumeFilesystem)
	defaultResourceList(spec.Resources.Limits)
	defaultResourceList(spec.Resources.Requests)
}
