package policy

import (
	policyv1 "k8s.io/api/policy/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// PodDisruptionBudget checks a budget. Its name may be any that fits into a URL.
func PodDisruptionBudget(c Cursor, budget *policyv1.PodDisruptionBudget) {
	c, spec := c.Field("spec"), &budget.Spec
	if spec.MinAvailable != nil && spec.MaxUnavailable != nil {
		c.Invalid("podDisruptionBudget.oneBound", Omitted, "takes minAvailable or maxUnavailable, not both")
	}
	workload.SomePods(c.Field("minAvailable"), spec.MinAvailable)
	workload.SomePods(c.Field("maxUnavailable"), spec.MaxUnavailable)
	LabelSelectorShape(c.Field("selector"), spec.Selector)
	if c.Creating() {
		LabelSelectorValues(c.Field("selector"), spec.Selector)
	}
	OneOfIfSet(c.Field("unhealthyPodEvictionPolicy"), spec.UnhealthyPodEvictionPolicy, policyv1.IfHealthyBudget, policyv1.AlwaysAllow)
}

// PodDisruptionBudgetTransition checks an update of a budget.
func PodDisruptionBudgetTransition(c Cursor, budget, old *policyv1.PodDisruptionBudget) {
	// A flaw of any sort in the old selector excuses the values of the new one.
	if workload.ValidSelector(old.Spec.Selector) {
		LabelSelectorValues(c.Field("spec").Field("selector"), budget.Spec.Selector)
	}
}

// PodDisruptionBudgetStatus checks the status of a budget.
func PodDisruptionBudgetStatus(c Cursor, budget *policyv1.PodDisruptionBudget) {
	c, status := c.Field("status"), &budget.Status
	Conditions(c.Field("conditions"), status.Conditions)
	NonNegative(c.Field("disruptionsAllowed"), status.DisruptionsAllowed)
	NonNegative(c.Field("currentHealthy"), status.CurrentHealthy)
	NonNegative(c.Field("desiredHealthy"), status.DesiredHealthy)
	NonNegative(c.Field("expectedPods"), status.ExpectedPods)
}
