package validation

import (
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Labels checks the keys and values of a set of labels. As on the server, an
// error has the path of the map.
func Labels(c Cursor, labels map[string]string) {
	for key, value := range labels {
		Is(c, key, LabelKey)
		Is(c, value, LabelValue)
	}
}

// Annotations checks the keys and the total size of a set of annotations.
func Annotations(c Cursor, annotations map[string]string) {
	if len(annotations) == 0 { // as is usual, and a range over an empty map is not free
		return
	}
	size := 0
	for key, value := range annotations {
		Is(c, key, annotationKey)
		size += len(key) + len(value)
	}
	MaxLength(c, size, apivalidation.TotalAnnotationSizeLimitB)
}

var annotationKey = &Format{
	Rule:  "format.annotationKey",
	Want:  "an optional domain and '/', then 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
	Valid: func(s string) bool { return isLabelKey(s) || isLabelKey(strings.ToLower(s)) },
}

// LabelSelector checks a selector, which may be nil.
func LabelSelector(c Cursor, selector *metav1.LabelSelector) {
	LabelSelectorShape(c, selector)
	LabelSelectorValues(c, selector)
}

// LabelSelectorShape is [LabelSelector] without [LabelSelectorValues].
func LabelSelectorShape(c Cursor, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	Labels(c.Field("matchLabels"), selector.MatchLabels)
	for i := range selector.MatchExpressions {
		c, expression := c.Field("matchExpressions").Index(i), &selector.MatchExpressions[i]
		Is(c.Field("key"), expression.Key, LabelKey)
		switch operator := expression.Operator; operator {
		case metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn:
			if len(expression.Values) == 0 {
				c.Field("values").Required("selector.values", "operator %s needs at least one value", operator)
			}
		case metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist:
			if len(expression.Values) > 0 {
				c.Field("values").Forbidden("selector.values", "operator %s takes no values", operator)
			}
		default:
			c.Field("operator").Invalid("selector.operator", string(operator), "use In, NotIn, Exists or DoesNotExist")
		}
	}
}

// LabelSelectorValues checks that the values in a selector's expressions are
// label values. Old releases did not, so most kinds run it under a waiver.
func LabelSelectorValues(c Cursor, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	for i := range selector.MatchExpressions {
		c := c.Field("matchExpressions").Index(i).Field("values")
		for j, value := range selector.MatchExpressions[i].Values {
			Is(c.Index(j), value, LabelValue)
		}
	}
}
