package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/internal/storage"
	policy "github.com/kubevet/kubevet/types/policy/v1"
)

// evict deletes a pod if its disruption budget allows that.
func (a *attempt) evict(ctx context.Context, body *Object, dryRun bool) error {
	var eviction policyv1.Eviction
	if body.GetAPIVersion() == "policy/v1beta1" { // which the server still takes here, and has the same fields
		body.SetAPIVersion(policyv1.SchemeGroupVersion.String())
	}
	pod, err := a.podAndBody(body, policyv1.SchemeGroupVersion.WithKind("Eviction"), &eviction)
	if err != nil {
		return err
	}
	admitted, err := a.admit(ctx, &eviction, dryRun)
	if err != nil {
		return err
	}
	opts := ptr.Deref(admitted.(*policyv1.Eviction).DeleteOptions, metav1.DeleteOptions{})
	if err := a.checkPreconditions(opts.Preconditions); err != nil {
		return err
	}
	writes, err := a.chargeBudget(pod)
	if err != nil || dryRun || len(opts.DryRun) > 0 {
		return err
	}
	a.setCondition(pod, corev1.PodCondition{Type: corev1.DisruptionTarget, Reason: "EvictionByEvictionAPI", Message: "Eviction API: evicting"})
	_, err = a.delete(pod.DeepCopy(), pod, opts, append(writes, storage.Write{Key: a.key(), Old: a.stored, New: pod})...)
	return err
}

// chargeBudget returns the write that charges the loss of a pod to its budget, if it counts for one.
func (a *attempt) chargeBudget(pod *corev1.Pod) ([]storage.Write, error) {
	if pod.DeletionTimestamp != nil || slices.Contains([]corev1.PodPhase{corev1.PodPending, corev1.PodSucceeded, corev1.PodFailed}, pod.Status.Phase) {
		return nil, nil
	}
	stored, err := a.budgetOf(pod)
	if stored == nil {
		return nil, err
	}
	budget := stored.DeepCopy()
	status := &budget.Status
	if !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue }) {
		when := budget.Spec.UnhealthyPodEvictionPolicy
		if when != nil && *when == policyv1.AlwaysAllow || status.DesiredHealthy > 0 && status.CurrentHealthy >= status.DesiredHealthy {
			return nil, nil
		}
	}
	if status.ObservedGeneration < budget.Generation || status.DisruptionsAllowed <= 0 {
		refusal := apierrors.NewTooManyRequests(fmt.Sprintf("the status of PodDisruptionBudget %q allows no disruption now", budget.Name), 0)
		refusal.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: policyv1.DisruptionBudgetCause, Message: refusal.Error()}}
		return nil, refusal
	}
	if status.DisruptionsAllowed--; status.DisruptionsAllowed == 0 {
		policy.SetDisruptionAllowed(budget)
	}
	if status.DisruptedPods == nil {
		status.DisruptedPods = map[string]metav1.Time{}
	}
	status.DisruptedPods[pod.Name] = a.env.Now()
	return a.statusWrites(a.snapshot, []runtime.Object{budget})
}

// budgetOf returns the one stored budget that selects a pod, or nil.
func (a *attempt) budgetOf(pod *corev1.Pod) (found *policyv1.PodDisruptionBudget, err error) {
	for _, obj := range a.snapshot.List(policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget").GroupKind(), pod.Namespace, "") {
		budget := obj.(*policyv1.PodDisruptionBudget) // the kind has one version
		if selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector); err != nil || !selector.Matches(labels.Set(pod.Labels)) {
			continue
		}
		if found != nil {
			return nil, rest.StatusError(http.StatusInternalServerError, "the budgets %q and %q both select the pod, and an eviction can follow only one", found.Name, budget.Name)
		}
		found = budget
	}
	return found, nil
}
