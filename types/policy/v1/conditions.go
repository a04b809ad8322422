package v1

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/apps/poddisruptionbudget"

	"github.com/kubevet/kubevet/types/defaults"
)

// SetCondition sets the condition of one type in place, keeps the others, and
// reports whether that changed anything. The time of the last transition moves
// only when the condition's status does, and is now unless one is given. A
// condition without an observedGeneration gets that of the budget's status.
func SetCondition(pdb *PodDisruptionBudget, condition metav1.Condition) (changed bool) {
	defaults.Value(&condition.ObservedGeneration, pdb.Status.ObservedGeneration)
	return meta.SetStatusCondition(&pdb.Status.Conditions, condition)
}

// SetDisruptionAllowed brings the DisruptionAllowed condition in line with
// status.disruptionsAllowed, in place, and keeps the other conditions.
func SetDisruptionAllowed(pdb *PodDisruptionBudget) {
	poddisruptionbudget.UpdateDisruptionAllowedCondition(pdb)
}
