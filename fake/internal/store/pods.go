package store

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// post answers a POST to a subresource, with what was sent.
func (s *Store) post(r Request, sent runtime.Object, w writeOptions) (*Object, error) {
	if err := s.checkSubresource(r); err != nil {
		return nil, err
	}
	old, err := s.read(r)
	if err != nil {
		return nil, err
	}
	switch r.Subresource {
	case "binding":
		return posted(r, sent, corev1.SchemeGroupVersion.WithKind("Binding"), func(b *corev1.Binding) error { return s.bind(r, b, old, w) })
	case "eviction":
		return posted(r, sent, policyv1.SchemeGroupVersion.WithKind("Eviction"), func(e *policyv1.Eviction) error { return s.evict(r, e, old, w) })
	}
	return nil, r.unanswered()
}

// posted hands the body of a POST to a function as a T, and returns it.
func posted[T any, P interface {
	*T
	runtime.Object
}](r Request, sent runtime.Object, kind schema.GroupVersionKind, act func(P) error) (*Object, error) {
	obj, err := r.bodyOf(sent, kind)
	if err != nil {
		return nil, err
	}
	return edit(obj, act)
}

// bind gives a pod its node.
func (s *Store) bind(r Request, binding *corev1.Binding, old *Object, w writeOptions) error {
	if target := binding.Target; target.Name == "" || target.Kind != "" && target.Kind != "Node" {
		return statusError(http.StatusInternalServerError, metav1.StatusReasonUnknown, "the target of a binding has to name a Node")
	}
	bound, err := edit(old, func(pod *corev1.Pod) error {
		switch {
		case binding.UID != "" && binding.UID != pod.UID:
			return fmt.Errorf("the binding is for uid %s, but the pod has %s", binding.UID, pod.UID)
		case pod.Spec.NodeName != "":
			return fmt.Errorf("the pod already has the node %q", pod.Spec.NodeName)
		case pod.DeletionTimestamp != nil:
			return errors.New("the pod is being deleted")
		case len(pod.Spec.SchedulingGates) > 0:
			return errors.New("the pod still has scheduling gates")
		}
		pod.Spec.NodeName = binding.Target.Name
		for key, value := range binding.Annotations {
			metav1.SetMetaDataAnnotation(&pod.ObjectMeta, key, value)
		}
		s.setCondition(pod, corev1.PodCondition{Type: corev1.PodScheduled})
		return nil
	})
	if err != nil {
		return apierrors.NewConflict(r.Resource.GroupResource(), r.Name, err)
	}
	if !w.dryRun {
		_, err = s.put(r.Resource, bound, old)
	}
	return err
}

// setCondition makes a pod's condition true.
func (s *Store) setCondition(pod *corev1.Pod, condition corev1.PodCondition) {
	condition.Status, condition.LastTransitionTime = corev1.ConditionTrue, s.env.Now()
	conditions := &pod.Status.Conditions
	if i := slices.IndexFunc(*conditions, func(c corev1.PodCondition) bool { return c.Type == condition.Type }); i >= 0 {
		(*conditions)[i] = condition
	} else {
		*conditions = append(*conditions, condition)
	}
}
