package core

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// NodeSelector checks a node selector, which may be nil. Since 1.33 that
// includes that its values are label values. Where an update may keep bad ones,
// use legacyNodeSelector.
func NodeSelector(c Cursor, selector *corev1.NodeSelector) {
	nodeSelectorShape(c, selector)
	nodeSelectorValues(c, selector)
}

// legacyNodeSelector is [NodeSelector] for a field that is older than the check
// of its values: they are forgiven if the old object has a bad one.
func legacyNodeSelector(c Cursor, selector *corev1.NodeSelector) {
	nodeSelectorShape(c, selector)
	nodeSelectorValues(c.Waive("nodeSelector.values"), selector)
}

func nodeSelectorShape(c Cursor, selector *corev1.NodeSelector) {
	if selector == nil {
		return
	}
	c = c.Field("nodeSelectorTerms")
	NotEmpty(c, len(selector.NodeSelectorTerms))
	for i := range selector.NodeSelectorTerms {
		nodeTermShape(c.Index(i), &selector.NodeSelectorTerms[i])
	}
}

func nodeTermShape(c Cursor, term *corev1.NodeSelectorTerm) {
	for i := range term.MatchExpressions {
		nodeLabelRequirement(c.Field("matchExpressions").Index(i), &term.MatchExpressions[i])
	}
	for i := range term.MatchFields {
		nodeFieldRequirement(c.Field("matchFields").Index(i), &term.MatchFields[i])
	}
}

func nodeLabelRequirement(c Cursor, requirement *corev1.NodeSelectorRequirement) {
	Is(c.Field("key"), requirement.Key, LabelKey)
	switch operator, n := requirement.Operator, len(requirement.Values); operator {
	case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
		if n == 0 {
			c.Field("values").Required("selector.values", "operator %s needs at least one value", operator)
		}
	case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
		if n > 0 {
			c.Field("values").Forbidden("selector.values", "operator %s takes no values", operator)
		}
	case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
		if n != 1 {
			c.Field("values").Required("selector.values", "operator %s compares with exactly one value", operator)
		}
	default:
		c.Field("operator").Invalid("selector.operator", string(operator), "use In, NotIn, Exists, DoesNotExist, Gt or Lt")
	}
}

func nodeFieldRequirement(c Cursor, requirement *corev1.NodeSelectorRequirement) {
	if operator := requirement.Operator; operator != corev1.NodeSelectorOpIn && operator != corev1.NodeSelectorOpNotIn {
		c.Field("operator").Invalid("selector.operator", string(operator), "use In or NotIn")
	} else if len(requirement.Values) != 1 {
		c.Field("values").Required("selector.values", "a field is compared with exactly one value")
	}
	if requirement.Key != metav1.ObjectNameField {
		c.Field("key").Invalid("nodeSelector.field", requirement.Key, "nodes can be selected by one field only: metadata.name")
		return
	}
	for i, name := range requirement.Values {
		Is(c.Field("values").Index(i), name, DNSSubdomain)
	}
}

func nodeSelectorValues(c Cursor, selector *corev1.NodeSelector) {
	if selector == nil {
		return
	}
	for i := range selector.NodeSelectorTerms {
		nodeTermValues(c.Field("nodeSelectorTerms").Index(i), &selector.NodeSelectorTerms[i])
	}
}

func nodeTermValues(c Cursor, term *corev1.NodeSelectorTerm) {
	for i := range term.MatchExpressions {
		nodeLabelValues(c.Field("matchExpressions").Index(i), &term.MatchExpressions[i])
	}
}

func nodeLabelValues(c Cursor, requirement *corev1.NodeSelectorRequirement) {
	if c.Before(featuregates.V1_33) {
		return
	}
	for i, value := range requirement.Values {
		Is(c.Field("values").Index(i), value, LabelValue)
	}
}
