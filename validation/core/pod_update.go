package core

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// PodTransition checks what an update changes in a Pod, which is nearly fixed once it exists.
func PodTransition(c Cursor, pod, old *corev1.Pod) {
	podAnnotationsTransition(c.Field("metadata").Field("annotations"), pod, old)
	spec, before, at := &pod.Spec, &old.Spec, c.Field("spec")
	if !sameContainerCount(at.Field("containers"), spec.Containers, before.Containers) ||
		!sameContainerCount(at.Field("initContainers"), spec.InitContainers, before.InitContainers) ||
		!deadlineTransition(at.Field("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds, before.ActiveDeadlineSeconds) {
		return
	}
	tolerationsTransition(at.Field("tolerations"), spec.Tolerations, before.Tolerations)
	schedulingGatesTransition(at.Field("schedulingGates"), spec.SchedulingGates, before.SchedulingGates)

	// What is left, with all that may change taken from the old pod, has to be the old pod.
	rest := *spec
	rest.ActiveDeadlineSeconds, rest.Tolerations, rest.SchedulingGates = before.ActiveDeadlineSeconds, before.Tolerations, before.SchedulingGates
	rest.Containers, rest.InitContainers = withImages(spec.Containers, before.Containers), withImages(spec.InitContainers, before.InitContainers)
	if c.Before(featuregates.V1_32) && !Equal(spec, before) { // which has no subresource resize
		sameQOSClass(c.Field("metadata"), pod, old)
		if c.Enabled(featuregates.InPlacePodVerticalScaling) {
			rest.Containers = withSizes(c, rest.Containers, before.Containers)
		}
	}
	if len(before.SchedulingGates) > 0 {
		placementNarrows(at, spec, before)
		rest.NodeSelector, rest.Affinity = before.NodeSelector, withNodeAffinity(spec.Affinity, before.Affinity)
	}
	if !Equal(&rest, before) {
		at.Forbidden("pod.immutable", "this update changes %s; a Pod can only change its images, shorten activeDeadlineSeconds, gain tolerations and lose schedulingGates",
			Changes(at, &rest, before))
	}
}

// sameContainerCount checks that a list has kept its length.
func sameContainerCount(c Cursor, containers, old []corev1.Container) bool {
	if len(containers) != len(old) {
		c.Forbidden("pod.containersFixed", "the pod has %d of these, and an update cannot add or remove any", len(old))
	}
	return len(containers) == len(old)
}

// withImages returns the containers with the old ones' images, copied only if any differs.
func withImages(containers, old []corev1.Container) []corev1.Container {
	copied := false
	for i := range containers {
		if containers[i].Image == old[i].Image {
			continue
		}
		if !copied {
			containers, copied = slices.Clone(containers), true
		}
		containers[i].Image = old[i].Image
	}
	return containers
}

// deadlineTransition reports whether the server goes on to its other checks.
func deadlineTransition(c Cursor, seconds, old *int64) bool {
	switch {
	case seconds == nil && old != nil:
		c.Invalid("pod.deadlineExtended", Omitted, "cannot be removed once it is set")
	case seconds == nil:
	case *seconds < 0 || *seconds > math.MaxInt32:
		return false
	case old != nil && *seconds > *old:
		c.Invalid("pod.deadlineExtended", *seconds, "can only be shortened; it was %d", *old)
		return false
	}
	return true
}

func tolerationsTransition(c Cursor, tolerations, old []corev1.Toleration) {
	var kept Seen[corev1.Toleration]
	for _, toleration := range tolerations {
		toleration.TolerationSeconds = nil
		kept.Add(toleration)
	}
	for i, toleration := range old {
		if toleration.TolerationSeconds = nil; !kept.Has(toleration) {
			c.Forbidden("pod.tolerationLost", "the old toleration %d is gone or changed; an update can only add tolerations, and change tolerationSeconds", i)
			return
		}
	}
}

func schedulingGatesTransition(c Cursor, gates, old []corev1.PodSchedulingGate) {
	var known Seen[string]
	for _, gate := range old {
		known.Add(gate.Name)
	}
	for i, gate := range slices.Backward(gates) { // of a repeated name, the server blames the last
		if known.Add(gate.Name) {
			c.Index(i).Field("name").Forbidden("pod.gateAdded", "%q is new, and an update can only remove scheduling gates", gate.Name)
		}
	}
}

// placementNarrows checks that a pod which still waits at a gate can only come to fit fewer nodes.
func placementNarrows(c Cursor, spec, old *corev1.PodSpec) {
	for key, before := range old.NodeSelector {
		if value, kept := spec.NodeSelector[key]; !kept || value != before {
			c.Field("nodeSelector").Invalid("pod.placementWidened", key, "is changed or gone; an update can only add labels")
		}
	}
	terms, before := requiredNodeTerms(spec.Affinity), requiredNodeTerms(old.Affinity)
	if len(before) == 0 {
		return
	}
	c = c.Field("affinity").Field("nodeAffinity").Field(requiredAffinity).Field("nodeSelectorTerms")
	if len(terms) != len(before) {
		c.Invalid("pod.placementWidened", len(terms), "an update can extend the %d terms, but not add or remove any", len(before))
		return
	}
	for i := range terms {
		wasEmpty := len(before[i].MatchExpressions)+len(before[i].MatchFields) == 0 // and so matched no node
		if wasEmpty && len(terms[i].MatchExpressions)+len(terms[i].MatchFields) > 0 ||
			!startsWith(terms[i].MatchExpressions, before[i].MatchExpressions) || !startsWith(terms[i].MatchFields, before[i].MatchFields) {
			c.Index(i).Invalid("pod.placementWidened", Omitted, "an update can only append requirements, to a term that has some")
		}
	}
}

func startsWith(requirements, old []corev1.NodeSelectorRequirement) bool {
	return len(requirements) >= len(old) && slices.EqualFunc(requirements[:len(old)], old, func(a, b corev1.NodeSelectorRequirement) bool {
		return a.Key == b.Key && a.Operator == b.Operator && slices.Equal(a.Values, b.Values)
	})
}

func requiredNodeTerms(affinity *corev1.Affinity) []corev1.NodeSelectorTerm {
	if affinity == nil || affinity.NodeAffinity == nil || affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return nil
	}
	return affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
}

// withNodeAffinity returns an affinity with the old one's affinity to nodes.
func withNodeAffinity(affinity, old *corev1.Affinity) *corev1.Affinity {
	rest, before := ptr.Deref(affinity, corev1.Affinity{}), ptr.Deref(old, corev1.Affinity{})
	if Equal(&rest.NodeAffinity, &before.NodeAffinity) {
		return affinity
	}
	if rest.NodeAffinity = before.NodeAffinity; old == nil && rest == before {
		return nil
	}
	return &rest
}
