package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// PersistentVolume is the strategy of a PersistentVolume.
var PersistentVolume = &strategy.Strategy[corev1.PersistentVolume]{
	ClusterScoped: true,
	Default:       v1.DefaultPersistentVolume,
	Status: &strategy.Status[corev1.PersistentVolume]{
		Copy:          func(to, from *corev1.PersistentVolume) { to.Status = from.Status },
		PrepareUpdate: timeVolumePhase,
	},
	Gates: func(c Cursor, volume *corev1.PersistentVolume) {
		Gated(c.Field("spec").Field("volumeAttributesClassName"), featuregates.VolumeAttributesClass, &volume.Spec.VolumeAttributesClassName)
	},
	PrepareCreate: func(c Cursor, volume *corev1.PersistentVolume) {
		volume.Status.Phase, volume.Status.LastPhaseTransitionTime = corev1.VolumePending, new(c.Request().Env().Now())
	},
	Rules:      rules.PersistentVolume,
	Transition: rules.PersistentVolumeTransition,
	Warnings:   persistentVolumeWarnings,
}

// timeVolumePhase keeps the time of the last change of phase, unless the writer sets one.
func timeVolumePhase(c Cursor, volume, old *corev1.PersistentVolume) {
	status, was := &volume.Status, &old.Status
	switch since := status.LastPhaseTransitionTime; {
	case status.Phase != was.Phase && (since == nil || since.Equal(was.LastPhaseTransitionTime)):
		status.LastPhaseTransitionTime = new(c.Request().Env().Now())
	case since == nil:
		status.LastPhaseTransitionTime = was.LastPhaseTransitionTime
	}
}

func persistentVolumeWarnings(c Cursor, volume, _ *corev1.PersistentVolume) {
	storageClassAnnotationWarning(c, volume.Annotations)
	if _, ok := volume.Annotations[corev1.MountOptionAnnotation]; ok {
		c.Field("metadata").Field("annotations").Key(corev1.MountOptionAnnotation).Warn("persistentVolume.mountAnnotation", "is deprecated; set spec.mountOptions instead")
	}
	c, spec := c.Field("spec"), &volume.Spec
	if spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRecycle {
		c.Field("persistentVolumeReclaimPolicy").Warn("persistentVolume.recycle", "Recycle is deprecated; let a StorageClass provision a fresh volume for each claim")
	}
	if affinity := spec.NodeAffinity; affinity != nil && affinity.Required != nil {
		for i, term := range affinity.Required.NodeSelectorTerms {
			c := c.Field("nodeAffinity").Field("required").Field("nodeSelectorTerms").Index(i).Field("matchExpressions")
			for j := range term.MatchExpressions {
				workload.WarnRetiredNodeLabel(c.Index(j).Field("key"), term.MatchExpressions[j].Key)
			}
		}
	}
	workload.WarnRetiredSource(c, "cephfs", spec.CephFS != nil)
	workload.WarnRetiredSource(c, "glusterfs", spec.Glusterfs != nil)
	workload.WarnRetiredSource(c, "photonPersistentDisk", spec.PhotonPersistentDisk != nil)
	workload.WarnRetiredSource(c, "rbd", spec.RBD != nil)
	workload.WarnRetiredSource(c, "scaleIO", spec.ScaleIO != nil)
	workload.WarnRetiredSource(c, "storageOS", spec.StorageOS != nil)
}
