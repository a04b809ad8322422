package v1_test

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/kubevet/kubevet/types/policy/v1"
)

func TestSetCondition(t *testing.T) {
	then := metav1.Unix(1000, 0)
	other := metav1.Condition{Type: "Other", Status: "True", Reason: "Fine", LastTransitionTime: then}
	pdb := &v1.PodDisruptionBudget{Status: v1.PodDisruptionBudgetStatus{ObservedGeneration: 3, Conditions: []metav1.Condition{other}}}
	v1.SetCondition(pdb, metav1.Condition{Type: "Drained", Status: "False", Reason: "Busy", LastTransitionTime: then})
	drained := &pdb.Status.Conditions[1]

	if v1.SetCondition(pdb, metav1.Condition{Type: "Drained", Status: "False", Reason: "Busy"}) || drained.ObservedGeneration != 3 {
		t.Errorf("the same condition again: %v", drained)
	}
	if !v1.SetCondition(pdb, metav1.Condition{Type: "Drained", Status: "False", Reason: "Slow"}) || drained.LastTransitionTime != then {
		t.Errorf("another reason: %v", drained)
	}
	if !v1.SetCondition(pdb, metav1.Condition{Type: "Drained", Status: "True", Reason: "Done"}) || drained.LastTransitionTime == then {
		t.Errorf("another status: %v", drained)
	}
	if len(pdb.Status.Conditions) != 2 || pdb.Status.Conditions[0] != other {
		t.Errorf("the other condition was touched: %v", pdb.Status.Conditions)
	}
}

func ExampleSetCondition() {
	pdb := &v1.PodDisruptionBudget{}
	v1.SetDisruptionAllowed(pdb)
	v1.SetCondition(pdb, metav1.Condition{Type: "example.com/Drained", Status: metav1.ConditionTrue, Reason: "Done"})
	for _, condition := range pdb.Status.Conditions {
		fmt.Println(condition.Type, condition.Status, condition.Reason)
	}
	// Output:
	// DisruptionAllowed False InsufficientPods
	// example.com/Drained True Done
}
