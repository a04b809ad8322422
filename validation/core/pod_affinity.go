package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

const (
	requiredAffinity  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredAffinity = "preferredDuringSchedulingIgnoredDuringExecution"
)

func affinity(c Cursor, affinity *corev1.Affinity) {
	if node := affinity.NodeAffinity; node != nil {
		c := c.Field("nodeAffinity")
		legacyNodeSelector(c.Field(requiredAffinity), node.RequiredDuringSchedulingIgnoredDuringExecution)
		for i := range node.PreferredDuringSchedulingIgnoredDuringExecution {
			c, term := c.Field(preferredAffinity).Index(i), &node.PreferredDuringSchedulingIgnoredDuringExecution[i]
			Between(c.Field("weight"), term.Weight, 1, 100)
			nodeTermShape(c.Field("preference"), &term.Preference)
		}
	}
	podAffinityWeights(c.Field("podAffinity"), affinity.PodAffinity)
	podAffinityWeights(c.Field("podAntiAffinity"), (*corev1.PodAffinity)(affinity.PodAntiAffinity))
	podwalk.AffinityTerms(c, affinity, podAffinityTerm)
}

func podAffinityWeights(c Cursor, affinity *corev1.PodAffinity) {
	if affinity == nil {
		return
	}
	for i := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		Between(c.Field(preferredAffinity).Index(i).Field("weight"), affinity.PreferredDuringSchedulingIgnoredDuringExecution[i].Weight, 1, 100)
	}
}

func podAffinityTerm(c Cursor, term *corev1.PodAffinityTerm) {
	affinitySelector(c.Field("labelSelector"), term.LabelSelector)
	affinitySelector(c.Field("namespaceSelector"), term.NamespaceSelector)
	for _, namespace := range term.Namespaces {
		Is(c.Field("namespace"), namespace, DNSLabel) // the server's path, in the singular
	}
	Required(c.Field("topologyKey"), term.TopologyKey)
	Is(c.Field("topologyKey"), term.TopologyKey, LabelKey)
	if len(term.MatchLabelKeys)+len(term.MismatchLabelKeys) == 0 {
		return
	}
	ownLabelKeys(c.Field("matchLabelKeys"), term.MatchLabelKeys, term.LabelSelector)
	ownLabelKeys(c.Field("mismatchLabelKeys"), term.MismatchLabelKeys, term.LabelSelector)
	keysSelectedOnce(c, term.MatchLabelKeys, term.LabelSelector)
	var mismatched Seen[string]
	for _, key := range term.MismatchLabelKeys {
		mismatched.Add(key)
	}
	for i, key := range term.MatchLabelKeys {
		if mismatched.Has(key) {
			c.Field("matchLabelKeys").Index(i).Invalid("pod.labelKeyTwice", key, "mismatchLabelKeys has this key too, so no pod could match")
		}
	}
}

// affinitySelector forgives bad values if any such selector of the old object was invalid in any way.
func affinitySelector(c Cursor, selector *metav1.LabelSelector) {
	const precedent = "pod.affinitySelector"
	if selector == nil {
		return
	}
	errors := c.ErrorCount()
	LabelSelectorShape(c, selector)
	if !slices.ContainsFunc(selector.MatchExpressions, hasBadLabelValue) || !c.HasPrecedent(precedent) {
		LabelSelectorValues(c, selector)
	}
	if c.ErrorCount() > errors {
		c.SetPrecedent(precedent)
	}
}

func hasBadLabelValue(expression metav1.LabelSelectorRequirement) bool {
	return slices.ContainsFunc(expression.Values, func(value string) bool { return !LabelValue.Valid(value) })
}

// ownLabelKeys checks keys whose values, on the pod itself, narrow a selector.
func ownLabelKeys(c Cursor, keys []string, selector *metav1.LabelSelector) {
	if len(keys) > 0 && selector == nil {
		c.Forbidden("pod.labelKeysNeedSelector", "these keys narrow a labelSelector, so set one")
		return
	}
	for i, key := range keys {
		Is(c.Index(i), key, LabelKey)
	}
}

// keysSelectedOnce checks matchLabelKeys against a selector into which the
// server may have merged them already: one mention of a key there is its own.
// The cursor is at their parent, where the server's path puts the key's index.
func keysSelectedOnce(c Cursor, keys []string, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	var once, twice, reported Seen[string]
	for i := range selector.MatchExpressions {
		key := selector.MatchExpressions[i].Key
		if _, labelled := selector.MatchLabels[key]; labelled || !once.Add(key) {
			twice.Add(key)
		}
	}
	for i, key := range slices.Backward(keys) {
		if twice.Has(key) && reported.Add(key) {
			c.Index(i).Invalid("pod.labelKeyTwice", key, "is in both matchLabelKeys and the labelSelector; keep one of them")
		}
	}
}
