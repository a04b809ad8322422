package core

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// PersistentVolumeClaim is the strategy of a PersistentVolumeClaim.
var PersistentVolumeClaim = &strategy.Strategy[corev1.PersistentVolumeClaim]{
	Default: v1.DefaultPersistentVolumeClaim,
	Status: &strategy.Status[corev1.PersistentVolumeClaim]{
		Copy:  func(to, from *corev1.PersistentVolumeClaim) { to.Status = from.Status },
		Rules: rules.PersistentVolumeClaimStatus,
	},
	Gates: claimGates,
	PrepareCreate: func(c Cursor, claim *corev1.PersistentVolumeClaim) {
		ignoreUnknownDataSource(&claim.Spec)
		mirrorDataSource(c, &claim.Spec)
	},
	PrepareUpdate: func(c Cursor, claim, old *corev1.PersistentVolumeClaim) {
		if old.Spec.DataSource == nil && old.Spec.DataSourceRef == nil {
			ignoreUnknownDataSource(&claim.Spec)
		}
		mirrorDataSource(c, &claim.Spec)
	},
	Rules: rules.PersistentVolumeClaim,
	Transition: func(c Cursor, claim, old *corev1.PersistentVolumeClaim) {
		if (old.Spec.DataSource == nil) != (old.Spec.DataSourceRef == nil) {
			old = new(*old)
			mirrorDataSource(c, &old.Spec)
		}
		rules.PersistentVolumeClaimTransition(c, claim, old)
	},
	Warnings: func(c Cursor, claim, _ *corev1.PersistentVolumeClaim) {
		storageClassAnnotationWarning(c, claim.Annotations)
		workload.PersistentVolumeClaimSpecWarnings(c.Field("spec"), &claim.Spec)
	},
}

// claimGates is for a claim itself. The server drops nothing from a template
// for claims, in a pod or in a StatefulSet.
func claimGates(c Cursor, claim *corev1.PersistentVolumeClaim) {
	at, spec := c.Field("spec"), &claim.Spec
	Gated(at.Field("volumeAttributesClassName"), featuregates.VolumeAttributesClass, &spec.VolumeAttributesClassName)
	if ref := spec.DataSourceRef; ref != nil {
		gating.CountsAsUse(at, featuregates.CrossNamespaceVolumeDataSource)
		if ptr.Deref(ref.Namespace, "") != "" && at.Field("dataSourceRef").Field("namespace").Drops(featuregates.CrossNamespaceVolumeDataSource) {
			spec.DataSourceRef = nil
		}
	}
	Gated(at.Field("dataSourceRef"), featuregates.AnyVolumeDataSource, &spec.DataSourceRef)

	// Each field of the status is kept only by itself.
	status := &claim.Status
	alone := func(name string) Cursor { return c.Field("status").Field(name).Scope(name) }
	Gated(alone("allocatedResources"), featuregates.RecoverVolumeExpansionFailure, &status.AllocatedResources)
	Gated(alone("allocatedResourceStatuses"), featuregates.RecoverVolumeExpansionFailure, &status.AllocatedResourceStatuses)
	Gated(alone("currentVolumeAttributesClassName"), featuregates.VolumeAttributesClass, &status.CurrentVolumeAttributesClassName)
	Gated(alone("modifyVolumeStatus"), featuregates.VolumeAttributesClass, &status.ModifyVolumeStatus)
	Gated(alone("healthStatus"), featuregates.CSIVolumeHealth, &status.HealthStatus)
}

// ignoreUnknownDataSource removes a dataSource that is neither a claim nor a
// snapshot. Any other source has to be named in dataSourceRef.
func ignoreUnknownDataSource(spec *corev1.PersistentVolumeClaimSpec) {
	source := spec.DataSource
	if source == nil || spec.DataSourceRef != nil {
		return
	}
	switch [2]string{ptr.Deref(source.APIGroup, ""), source.Kind} {
	case [2]string{"", "PersistentVolumeClaim"}, [2]string{"snapshot.storage.k8s.io", "VolumeSnapshot"}:
	default:
		spec.DataSource = nil
	}
}

// mirrorDataSource fills in whichever of dataSource and dataSourceRef is missing from the other.
func mirrorDataSource(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	switch local, ref := spec.DataSource, spec.DataSourceRef; {
	case !c.Enabled(featuregates.AnyVolumeDataSource):
	case local != nil && ref == nil:
		local = local.DeepCopy()
		spec.DataSourceRef = &corev1.TypedObjectReference{APIGroup: local.APIGroup, Kind: local.Kind, Name: local.Name}
	case local == nil && ref != nil && ptr.Deref(ref.Namespace, "") == "":
		ref = ref.DeepCopy()
		spec.DataSource = &corev1.TypedLocalObjectReference{APIGroup: ref.APIGroup, Kind: ref.Kind, Name: ref.Name}
	}
}

func storageClassAnnotationWarning(c Cursor, annotations map[string]string) {
	if _, ok := annotations[corev1.BetaStorageClassAnnotation]; ok {
		c.Field("metadata").Field("annotations").Key(corev1.BetaStorageClassAnnotation).Warn("volume.classAnnotation", "is deprecated; set spec.storageClassName instead")
	}
}
