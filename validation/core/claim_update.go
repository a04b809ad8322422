package core

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// PersistentVolumeClaimTransition checks what an update changes in a claim.
func PersistentVolumeClaimTransition(c Cursor, claim, old *corev1.PersistentVolumeClaim) {
	spec, was, at := &claim.Spec, &old.Spec, c.Field("spec")
	if (was.DataSource == nil || was.DataSource.APIGroup == nil) && (was.DataSourceRef == nil || was.DataSourceRef.APIGroup == nil) {
		claimSourceGroups(at, spec)
	}
	_, sized := was.Resources.Requests[corev1.ResourceStorage] // the server takes a missing size for a change
	if gainsClass := claimGainsClass(c, claim, old); !sized || !Equal(spec, was) {
		if fixed := fixedClaimSpec(c, claim, old, gainsClass); !Equal(&fixed, was) {
			at.Forbidden("claim.immutableSpec", "is immutable but for the storage request and the attributes class of a bound claim; this update changes %s",
				Changes(at, &fixed, was))
		}
	}
	Immutable(c.Field("volumeMode"), &spec.VolumeMode, &was.VolumeMode) // the server leaves out "spec"
	claimResize(at.Field("resources").Field("requests").Field("storage"), claim, old)
	claimAttributesClass(at.Field("volumeAttributesClassName"), claim, old)
}

// fixedClaimSpec returns the claim's spec with every allowed change undone.
func fixedClaimSpec(c Cursor, claim, old *corev1.PersistentVolumeClaim, gainsClass bool) corev1.PersistentVolumeClaimSpec {
	fixed, was := claim.Spec, &old.Spec
	if was.VolumeName == "" {
		fixed.VolumeName = ""
	}
	if gainsClass {
		fixed.StorageClassName = nil
	}
	if claim.Status.Phase != corev1.ClaimBound {
		return fixed
	}
	if fixed.VolumeAttributesClassName != nil || c.Since(featuregates.V1_34) {
		fixed.VolumeAttributesClassName = was.VolumeAttributesClassName
	}
	requests, size := fixed.Resources.Requests, was.Resources.Requests[corev1.ResourceStorage]
	if now, ok := requests[corev1.ResourceStorage]; requests != nil && (!ok || !now.Equal(size)) {
		fixed.Resources.Requests = maps.Clone(requests)
		fixed.Resources.Requests[corev1.ResourceStorage] = size
	}
	return fixed
}

// claimGainsClass reports whether an update may set storageClassName for the
// first time. It has to agree with the annotation that came before the field,
// which only then may go.
func claimGainsClass(c Cursor, claim, old *corev1.PersistentVolumeClaim) bool {
	const key = corev1.BetaStorageClassAnnotation
	note, noted := claim.Annotations[key]
	oldNote, wasNoted := old.Annotations[key]
	class := claim.Spec.StorageClassName
	gains := old.Spec.StorageClassName == nil && class != nil && (!wasNoted || *class == oldNote)
	if note != oldNote && (noted || !gains) {
		c.Field("metadata").Field("annotations").Field(key).Invalid("claim.classAnnotation", note,
			common.FieldImmutable+": it was %q, and can only be moved to spec.storageClassName", oldNote)
	}
	return gains
}

// claimResize lets a request shrink only to take back an expansion that has not happened.
func claimResize(c Cursor, claim, old *corev1.PersistentVolumeClaim) {
	size, was := claim.Spec.Resources.Requests[corev1.ResourceStorage], old.Spec.Resources.Requests[corev1.ResourceStorage]
	capacity := old.Status.Capacity[corev1.ResourceStorage]
	recovering := c.Enabled(featuregates.RecoverVolumeExpansionFailure) || old.Status.AllocatedResources != nil || old.Status.AllocatedResourceStatuses != nil
	switch {
	case size.Cmp(was) >= 0:
	case !recovering:
		c.Forbidden("claim.shrink", "a claim cannot shrink; ask for %s or more", was.String())
	case size.Cmp(capacity) <= 0:
		c.Forbidden("claim.shrink", "a smaller request has to stay above the volume's capacity, %s", capacity.String())
	}
}

func claimAttributesClass(c Cursor, claim, old *corev1.PersistentVolumeClaim) {
	class, was := claim.Spec.VolumeAttributesClassName, old.Spec.VolumeAttributesClassName
	className(c, class)
	gatedAttributesClass(c, class, was)
	removed := was != nil && (class == nil || *class == "" && *was != "")
	if c.Since(featuregates.V1_34) {
		removed = !ptr.Equal(class, was) && ptr.Deref(class, "") == "" && old.Status.CurrentVolumeAttributesClassName != nil
	}
	if removed {
		c.Forbidden("claim.attributesClassRemoved", "a volume cannot go back to having no class; keep %q or name another", ptr.Deref(was, ""))
	}
}

// gatedAttributesClass checks that a class that outlived its gate stays as it is.
func gatedAttributesClass(c Cursor, class, old *string) {
	if !c.Enabled(featuregates.VolumeAttributesClass) && !ptr.Equal(class, old) {
		c.Forbidden("volume.attributesClassGate", "can change only while the VolumeAttributesClass gate is on")
	}
}
