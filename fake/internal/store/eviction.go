package store

import (
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubevet/kubevet"
	policy "github.com/kubevet/kubevet/types/policy/v1"
)

var budgetResource = Resource{shelf: policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget").GroupKind()}

// evict deletes a pod if its disruption budget allows that.
func (s *Store) evict(r Request, eviction *policyv1.Eviction, old *Object, w writeOptions) error {
	var opts metav1.DeleteOptions
	if eviction.DeleteOptions != nil {
		opts = *eviction.DeleteOptions
	}
	if err := checkPreconditions(opts.Preconditions, old); err != nil {
		return apierrors.NewConflict(r.Resource.GroupResource(), r.Name, err)
	}
	dryRun := w.dryRun || len(opts.DryRun) > 0
	marked, err := edit(old, func(pod *corev1.Pod) error {
		s.setCondition(pod, corev1.PodCondition{Type: corev1.DisruptionTarget, Reason: "EvictionByEvictionAPI", Message: "Eviction API: evicting"})
		return s.disrupt(pod, dryRun)
	})
	if err != nil || dryRun {
		return err
	}
	s.keep(r.Resource, marked, old)
	opts.Preconditions = nil // they held, and the version has moved on since
	return s.delete(r, opts)
}

// disrupt charges the loss of a pod to its budget, if it counts for one.
func (s *Store) disrupt(pod *corev1.Pod, dryRun bool) error {
	if pod.DeletionTimestamp != nil || slices.Contains([]corev1.PodPhase{corev1.PodPending, corev1.PodSucceeded, corev1.PodFailed}, pod.Status.Phase) {
		return nil
	}
	old, budget, err := s.budgetOf(pod)
	if old == nil {
		return err
	}
	status := &budget.Status
	if !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue }) {
		when := budget.Spec.UnhealthyPodEvictionPolicy
		if when != nil && *when == policyv1.AlwaysAllow || status.DesiredHealthy > 0 && status.CurrentHealthy >= status.DesiredHealthy {
			return nil
		}
	}
	if status.ObservedGeneration < budget.Generation || status.DisruptionsAllowed <= 0 {
		refusal := apierrors.NewTooManyRequests(fmt.Sprintf("the status of PodDisruptionBudget %q allows no disruption now", budget.Name), 0)
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: policyv1.DisruptionBudgetCause, Message: refusal.Error()}}
		return refusal
	}
	if status.DisruptionsAllowed--; status.DisruptionsAllowed == 0 {
		policy.SetDisruptionAllowed(budget)
	}
	if status.DisruptedPods == nil {
		status.DisruptedPods = map[string]metav1.Time{}
	}
	status.DisruptedPods[pod.Name] = s.env.Now()
	charged, err := Encode(budget, old.GroupVersionKind())
	if err != nil {
		return err
	}
	result, err := s.cluster.UpdateStatus(charged, old, kubevet.FieldManager("kube-apiserver"))
	if err == nil && !dryRun {
		s.keep(budgetResource, result.Object.(*Object), old)
	}
	return err
}

// budgetOf returns the one budget that selects a pod, as it is kept and as a typed copy, or nil.
func (s *Store) budgetOf(pod *corev1.Pod) (kept *Object, typed *policyv1.PodDisruptionBudget, err error) {
	for _, obj := range s.sorted(budgetResource) {
		budget := &policyv1.PodDisruptionBudget{}
		if err := Decode(obj, budget); err != nil {
			return nil, nil, err
		}
		selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
		if err != nil || budget.Namespace != pod.Namespace || !selector.Matches(labels.Set(pod.Labels)) {
			continue
		}
		if kept != nil {
			return nil, nil, statusError(http.StatusInternalServerError, metav1.StatusReasonUnknown,
				"the budgets %q and %q both select the pod, and an eviction can follow only one", typed.Name, budget.Name)
		}
		kept, typed = obj, budget
	}
	return kept, typed, nil
}
