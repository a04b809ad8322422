package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/internal/storage"
)

// podAndBody returns a copy of the pod whose subresource a POST goes to, and reads the body into a struct.
func (a *attempt) podAndBody(body *Object, kind schema.GroupVersionKind, into any) (*corev1.Pod, error) {
	if err := a.checkBody(body, kind); err != nil {
		return nil, err
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(body.Object, into); err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("cannot read the %s: %v", kind.Kind, err))
	}
	obj, err := a.current()
	pod, _ := obj.(*corev1.Pod) // only a Pod has these subresources
	return pod, err
}

// bind gives a pod its node.
func (a *attempt) bind(ctx context.Context, body *Object, dryRun bool) error {
	binding := &corev1.Binding{}
	pod, err := a.podAndBody(body, corev1.SchemeGroupVersion.WithKind("Binding"), binding)
	if err != nil {
		return err
	}
	admitted, err := a.admit(ctx, binding, dryRun)
	if err != nil {
		return err
	}
	binding = admitted.(*corev1.Binding)
	switch target := binding.Target; {
	case target.Name == "" || target.Kind != "" && target.Kind != "Node":
		return rest.StatusError(http.StatusInternalServerError, "the target of a binding has to name a Node")
	case binding.UID != "" && binding.UID != pod.UID:
		return a.conflict(fmt.Errorf("the binding is for uid %s, but the pod has %s", binding.UID, pod.UID))
	case pod.Spec.NodeName != "":
		return a.conflict(fmt.Errorf("the pod already has the node %q", pod.Spec.NodeName))
	case pod.DeletionTimestamp != nil:
		return a.conflict(errors.New("the pod is being deleted"))
	case len(pod.Spec.SchedulingGates) > 0:
		return a.conflict(errors.New("the pod still has scheduling gates"))
	case dryRun:
		return nil
	}
	pod.Spec.NodeName = binding.Target.Name
	for key, value := range binding.Annotations {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, key, value)
	}
	if a.env.Enabled(featuregates.PodTopologyLabelsAdmission) {
		for key, value := range binding.Labels {
			metav1.SetMetaDataLabel(&pod.ObjectMeta, key, value)
		}
	}
	a.setCondition(pod, corev1.PodCondition{Type: corev1.PodScheduled})
	return a.put(storage.Write{Key: a.key(), Old: a.stored}, pod)
}

// setCondition makes a pod's condition true.
func (a *attempt) setCondition(pod *corev1.Pod, condition corev1.PodCondition) {
	condition.Status, condition.LastTransitionTime = corev1.ConditionTrue, a.env.Now()
	conditions := &pod.Status.Conditions
	if i := slices.IndexFunc(*conditions, func(c corev1.PodCondition) bool { return c.Type == condition.Type }); i >= 0 {
		(*conditions)[i] = condition
	} else {
		*conditions = append(*conditions, condition)
	}
}
