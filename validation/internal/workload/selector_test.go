package workload_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubevet/kubevet/validation/internal/workload"
)

func TestMatchesEqualsAPIMachinery(t *testing.T) {
	terms := []metav1.LabelSelectorRequirement{
		{Key: "a", Operator: metav1.LabelSelectorOpExists},
		{Key: "a", Operator: metav1.LabelSelectorOpDoesNotExist},
		{Key: "a", Operator: metav1.LabelSelectorOpIn, Values: []string{"x", ""}},
		{Key: "b", Operator: metav1.LabelSelectorOpNotIn, Values: []string{"x", ""}},
	}
	sets := []map[string]string{nil, {"a": ""}, {"a": "x"}, {"a": "y", "b": "x"}, {"a": "x", "b": "y"}, {"b": ""}}
	selectors := []*metav1.LabelSelector{nil}
	for _, set := range sets {
		selectors = append(selectors, &metav1.LabelSelector{MatchLabels: set})
		for _, first := range terms {
			for _, second := range terms {
				selectors = append(selectors, &metav1.LabelSelector{MatchLabels: set, MatchExpressions: []metav1.LabelSelectorRequirement{first, second}})
			}
		}
	}
	for _, selector := range selectors {
		slow, err := metav1.LabelSelectorAsSelector(selector)
		if err != nil {
			t.Fatal(err)
		}
		for _, set := range sets {
			if got, want := workload.Matches(selector, set), slow.Matches(labels.Set(set)); got != want {
				t.Errorf("%v on %v: want %v, got %v", selector, set, want, got)
			}
		}
	}
}
