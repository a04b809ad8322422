package core

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// podScheduling checks what decides where and when a pod runs. The cursor is at the spec.
func podScheduling(c Cursor, spec *corev1.PodSpec) {
	IsOrEmpty(c.Field("nodeName"), spec.NodeName, DNSSubdomain)
	IsOrEmpty(c.Field("priorityClassName"), spec.PriorityClassName, DNSSubdomain)
	Labels(c.Field("nodeSelector"), spec.NodeSelector)
	podTolerations(c.Field("tolerations"), spec.Tolerations)
	if policy := spec.PreemptionPolicy; policy != nil {
		RequiredOneOf(c.Field("preemptionPolicy"), *policy, corev1.PreemptLowerPriority, corev1.PreemptNever)
	}
	if spec.Affinity != nil {
		affinity(c.Field("affinity"), spec.Affinity)
	}
	if len(spec.TopologySpreadConstraints) > 0 {
		spreadConstraints(c.Field("topologySpreadConstraints"), spec.TopologySpreadConstraints)
	}
	if len(spec.SchedulingGates) > 0 {
		schedulingGates(c.Field("schedulingGates"), spec.SchedulingGates)
	}
	if group := spec.SchedulingGroup; group != nil {
		c := c.Field("schedulingGroup").Field("podGroupName")
		if group.PodGroupName == nil {
			c.Invalid("pod.schedulingGroup", Omitted, "name the PodGroup that the pod belongs to")
		}
		IsIfSet(c, group.PodGroupName, DNSSubdomain)
	}
}

func schedulingGates(c Cursor, gates []corev1.PodSchedulingGate) {
	var names Seen[string]
	for i, gate := range gates {
		Is(c.Index(i), gate.Name, LabelKey)
		names.Unique(c.Index(i), gate.Name)
	}
}

func spreadConstraints(c Cursor, constraints []corev1.TopologySpreadConstraint) {
	var seen Seen[[2]string]
	for i := len(constraints) - 1; i >= 0; i-- { // the server blames the earlier of two
		c, constraint := c.Index(i), &constraints[i]
		if !seen.Add([2]string{constraint.TopologyKey, string(constraint.WhenUnsatisfiable)}) {
			c.Field("{topologyKey, whenUnsatisfiable}").Duplicate("pod.spreadTwice", constraint.TopologyKey, "a later constraint has the same pair; merge them")
		}
		AtLeast(c.Field("maxSkew"), constraint.MaxSkew, 1)
		Required(c.Field("topologyKey"), constraint.TopologyKey)
		OneOf(c.Field("whenUnsatisfiable"), constraint.WhenUnsatisfiable, corev1.DoNotSchedule, corev1.ScheduleAnyway)
		if n := constraint.MinDomains; n != nil && AtLeast(c.Field("minDomains"), *n, 1) && constraint.WhenUnsatisfiable != corev1.DoNotSchedule {
			c.Field("minDomains").Invalid("pod.minDomains", *n, "goes with whenUnsatisfiable DoNotSchedule only")
		}
		OneOfIfSet(c.Field("nodeAffinityPolicy"), constraint.NodeAffinityPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		OneOfIfSet(c.Field("nodeTaintsPolicy"), constraint.NodeTaintsPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		LabelSelector(c.Field("labelSelector").Waive("pod.spreadSelector"), constraint.LabelSelector)
		if len(constraint.MatchLabelKeys) > 0 {
			spreadLabelKeys(c, constraint)
		}
	}
}

// spreadLabelKeys holds a constraint to one of two rules, by whether the server
// merges the keys into the selector. An old object that breaks the rule in
// force was stored under the other one, which its updates are then held to.
func spreadLabelKeys(c Cursor, constraint *corev1.TopologySpreadConstraint) {
	const precedent = "pod.spreadLabelKeys"
	keys, selector, errors := constraint.MatchLabelKeys, constraint.LabelSelector, c.ErrorCount()
	switchable := c.Since(featuregates.V1_34) && c.Enabled(featuregates.MatchLabelKeysInPodTopologySpread)
	ownLabelKeys(c.Field("matchLabelKeys"), keys, selector)
	if switchable && c.Enabled(featuregates.MatchLabelKeysInPodTopologySpreadSelectorMerge) != c.HasPrecedent(precedent) {
		keysSelectedOnce(c, keys, selector)
	} else {
		keysNotSelected(c.Field("matchLabelKeys"), keys, selector)
	}
	if c.ErrorCount() > errors {
		c.SetPrecedent(precedent)
	}
}

func keysNotSelected(c Cursor, keys []string, selector *metav1.LabelSelector) {
	var selected Seen[string]
	if selector != nil {
		for key := range selector.MatchLabels {
			selected.Add(key)
		}
		for i := range selector.MatchExpressions {
			selected.Add(selector.MatchExpressions[i].Key)
		}
	}
	for i, key := range keys {
		Is(c.Index(i), key, LabelKey)
		if selected.Has(key) {
			c.Index(i).Invalid("pod.labelKeyTwice", key, "the labelSelector has this key too; keep one of them")
		}
	}
}
