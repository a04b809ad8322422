package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// PersistentVolumeTransition checks what an update changes in a PersistentVolume.
// The odd paths are the server's.
func PersistentVolumeTransition(c Cursor, volume, old *corev1.PersistentVolume) {
	spec, was, at := &volume.Spec, &old.Spec, c.Field("spec")
	if fixed := fixedVolumeSource(&spec.PersistentVolumeSource, &was.PersistentVolumeSource); !Equal(fixed, &was.PersistentVolumeSource) {
		at.Field("persistentvolumesource").Forbidden("persistentVolume.immutableSource", "a volume's source is immutable, and this update changes %s",
			Changes(at, fixed, &was.PersistentVolumeSource))
	}
	Immutable(c.Field("volumeMode"), &spec.VolumeMode, &was.VolumeMode)
	if was.NodeAffinity != nil && !c.Enabled(featuregates.MutablePVNodeAffinity) && !Equal(spec.NodeAffinity, was.NodeAffinity) {
		if renamed := withRenamedLabels(was.NodeAffinity, spec.NodeAffinity); !Equal(spec.NodeAffinity, renamed) {
			c.Field("nodeAffinity").Invalid("persistentVolume.immutableAffinity", Omitted,
				common.FieldImmutable+": once set, it can only trade a beta node label for its successor, and this update changes %s", Changes(at.Field("nodeAffinity"), &spec.NodeAffinity, &renamed))
		}
	}
	gatedAttributesClass(at.Field("volumeAttributesClassName"), spec.VolumeAttributesClassName, was.VolumeAttributesClassName)
	if was.VolumeAttributesClassName != nil && spec.VolumeAttributesClassName == nil {
		at.Field("volumeAttributesClassName").Forbidden("persistentVolume.attributesClassRemoved",
			"a volume cannot go back to having no class; keep %q or name another", *was.VolumeAttributesClassName)
	}
}

// fixedVolumeSource returns a source without the one thing that it may gain.
func fixedVolumeSource(s, old *corev1.PersistentVolumeSource) *corev1.PersistentVolumeSource {
	if s.CSI != nil && s.CSI.ControllerExpandSecretRef != nil && old.CSI != nil && old.CSI.ControllerExpandSecretRef == nil {
		s = s.DeepCopy()
		s.CSI.ControllerExpandSecretRef = nil
	}
	return s
}

// withRenamedLabels returns the old affinity, with a beta label replaced wherever the new one has its successor.
func withRenamedLabels(old, affinity *corev1.VolumeNodeAffinity) *corev1.VolumeNodeAffinity {
	if old.Required == nil || affinity == nil || affinity.Required == nil {
		return old
	}
	old = old.DeepCopy()
	oldTerms, terms := old.Required.NodeSelectorTerms, affinity.Required.NodeSelectorTerms
	for i := range min(len(oldTerms), len(terms)) {
		renameLabels(oldTerms[i].MatchExpressions, terms[i].MatchExpressions)
		renameLabels(oldTerms[i].MatchFields, terms[i].MatchFields)
	}
	return old
}

func renameLabels(before, after []corev1.NodeSelectorRequirement) {
	for i := range min(len(before), len(after)) {
		if successor := stableNodeLabel(before[i].Key); successor == after[i].Key {
			before[i].Key = successor
		}
	}
}

// stableNodeLabel returns the successor of a beta node label, or "". As on
// the server, any other label may thus be emptied; the rules refuse that anyway.
func stableNodeLabel(key string) string {
	switch key {
	case "beta.kubernetes.io/arch":
		return corev1.LabelArchStable
	case "beta.kubernetes.io/os":
		return corev1.LabelOSStable
	case corev1.LabelInstanceType:
		return corev1.LabelInstanceTypeStable
	case corev1.LabelFailureDomainBetaRegion:
		return corev1.LabelTopologyRegion
	case corev1.LabelFailureDomainBetaZone:
		return corev1.LabelTopologyZone
	}
	return ""
}
