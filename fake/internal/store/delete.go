package store

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
)

// Delete answers a DELETE of one object. One that has finalizers or a grace
// period is only marked.
func (s *Store) Delete(r Request, opts metav1.DeleteOptions) error {
	if r.Subresource != "" {
		return notAllowed("%s/%s is a subresource, and cannot be deleted", r.Resource.Plural, r.Subresource)
	}
	_, err := s.locked(r, func(r Request) (*Object, error) { return nil, s.delete(r, opts) })
	return err
}

// DeleteCollection deletes each object that a list would return.
func (s *Store) DeleteCollection(r Request, opts metav1.DeleteOptions, which metav1.ListOptions) error {
	if r.Resource.is(namespaceKind) {
		return notAllowed("namespaces can only be deleted one by one")
	}
	_, err := s.locked(r, func(r Request) (*Object, error) {
		list, err := s.list(r, which)
		for i := 0; err == nil && i < len(list.Items); i++ {
			r.Name = list.Items[i].GetName()
			err = s.delete(r, opts)
		}
		return nil, err
	})
	return err
}

func (s *Store) delete(r Request, opts metav1.DeleteOptions) error {
	if err := invalidOptions("DeleteOptions", metavalidation.ValidateDeleteOptions(&opts)); err != nil {
		return err
	}
	old, err := s.read(r)
	if err != nil {
		return err
	}
	if err := checkPreconditions(opts.Preconditions, old); err != nil {
		return apierrors.NewConflict(r.Resource.GroupResource(), r.Name, err)
	}
	if len(opts.DryRun) > 0 {
		return nil
	}
	obj := old.DeepCopy()
	if !r.Resource.has(ownsNothing) {
		setCollectorFinalizer(obj, propagation(r.Resource, old, opts))
	}
	grace := gracePeriod(r.Resource, old, opts)
	if grace == 0 && !heldBack(r.Resource, obj) {
		s.remove(r.Resource, old)
		return nil
	}
	markDeleted(r.Resource, obj, grace, s.env.Now())
	_, err = s.put(r.Resource, obj, old)
	return err
}

func checkPreconditions(want *metav1.Preconditions, obj *Object) error {
	switch {
	case want == nil:
	case want.UID != nil && *want.UID != obj.GetUID():
		return fmt.Errorf("the request is for uid %s, but the stored object has %s", *want.UID, obj.GetUID())
	case want.ResourceVersion != nil && *want.ResourceVersion != obj.GetResourceVersion():
		return fmt.Errorf("the request is for version %s, but the stored object has %s", *want.ResourceVersion, obj.GetResourceVersion())
	}
	return nil
}

// collectorFinalizers tell the garbage collector what to do with an object's dependents.
var collectorFinalizers = map[metav1.DeletionPropagation]string{
	metav1.DeletePropagationOrphan:     metav1.FinalizerOrphanDependents,
	metav1.DeletePropagationForeground: metav1.FinalizerDeleteDependents,
}

// propagation goes by the request, then by the object, then by its kind.
func propagation(r Resource, obj *Object, opts metav1.DeleteOptions) metav1.DeletionPropagation {
	if opts.PropagationPolicy != nil {
		return *opts.PropagationPolicy
	}
	orphan := r.has(orphans)
	if asked := opts.OrphanDependents; asked != nil { //nolint:staticcheck // deprecated, but the server still honours it
		orphan = *asked
	} else {
		for policy, finalizer := range collectorFinalizers { // validation allows only one of them
			if slices.Contains(obj.GetFinalizers(), finalizer) {
				return policy
			}
		}
	}
	if orphan {
		return metav1.DeletePropagationOrphan
	}
	return metav1.DeletePropagationBackground
}

func setCollectorFinalizer(obj *Object, wanted metav1.DeletionPropagation) {
	finalizers := obj.GetFinalizers()
	for policy, finalizer := range collectorFinalizers {
		if policy != wanted {
			finalizers = slices.DeleteFunc(finalizers, func(name string) bool { return name == finalizer })
		} else if !slices.Contains(finalizers, finalizer) {
			finalizers = append(finalizers, finalizer)
		}
	}
	if len(finalizers) == 0 {
		finalizers = nil
	}
	obj.SetFinalizers(finalizers)
}

// gracePeriod returns the seconds that a node gets to stop a pod. A second delete can only shorten them.
func gracePeriod(r Resource, obj *Object, opts metav1.DeleteOptions) int64 {
	if !r.is(podKind) {
		return 0
	}
	seconds, _, _ := unstructured.NestedInt64(obj.Object, "spec", "terminationGracePeriodSeconds")
	running := obj.GetDeletionGracePeriodSeconds()
	if running != nil {
		seconds = *running
	}
	if asked := opts.GracePeriodSeconds; asked != nil && (running == nil || *asked < seconds) {
		seconds = *asked
	}
	phase := corev1.PodPhase(text(obj, "status.phase"))
	switch {
	case running == nil && (text(obj, "spec.nodeName") == "" || phase == corev1.PodSucceeded || phase == corev1.PodFailed):
		return 0
	case seconds < 0:
		return 1
	}
	return seconds
}

func markDeleted(r Resource, obj *Object, grace int64, now metav1.Time) {
	asked := now.Time
	if deadline := obj.GetDeletionTimestamp(); deadline != nil {
		asked = deadline.Time
		if running := obj.GetDeletionGracePeriodSeconds(); running != nil {
			asked = asked.Add(-time.Duration(*running) * time.Second)
		}
	} else if obj.GetGeneration() > 0 {
		obj.SetGeneration(obj.GetGeneration() + 1)
	}
	obj.SetDeletionTimestamp(new(metav1.NewTime(asked.Add(time.Duration(grace) * time.Second))))
	if r.is(namespaceKind) {
		_ = unstructured.SetNestedField(obj.Object, string(corev1.NamespaceTerminating), "status", "phase") // status is an object
	} else {
		obj.SetDeletionGracePeriodSeconds(&grace)
	}
}

// heldBack reports whether an object has finalizers, of which a namespace has two lists.
func heldBack(r Resource, obj *Object) bool {
	inSpec, _, _ := unstructured.NestedStringSlice(obj.Object, "spec", "finalizers")
	return len(obj.GetFinalizers()) > 0 || r.is(namespaceKind) && len(inSpec) > 0
}

// finalized reports whether an update removes the last thing that kept a deleted object.
func finalized(r Resource, obj, old *Object) bool {
	grace := old.GetDeletionGracePeriodSeconds()
	return old.GetDeletionTimestamp() != nil && (grace == nil || *grace == 0) && !heldBack(r, obj)
}
