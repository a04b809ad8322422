package store

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"
	clienttesting "k8s.io/client-go/testing"
)

// Tracker returns the back door that client-go's fakes have. Its results are
// typed by the scheme, or unstructured if that is nil.
func (s *Store) Tracker(scheme *runtime.Scheme) clienttesting.ObjectTracker {
	return tracker{s, scheme}
}

type tracker struct {
	store  *Store
	scheme *runtime.Scheme
}

func (t tracker) request(gvr schema.GroupVersionResource, namespace, name string) (Request, error) {
	resource, err := t.store.ResourceNamed(gvr)
	return Request{Resource: resource, Namespace: namespace, Name: name}, err
}

func optional[T any](opts []T) (opt T) {
	if len(opts) > 0 {
		return opts[0]
	}
	return opt
}

func (t tracker) Add(obj runtime.Object) error { return t.store.Seed(t.scheme, obj) }

func (t tracker) Get(gvr schema.GroupVersionResource, namespace, name string, _ ...metav1.GetOptions) (runtime.Object, error) {
	r, err := t.request(gvr, namespace, name)
	if err != nil {
		return nil, err
	}
	obj, err := t.store.Get(r)
	if err != nil {
		return nil, err
	}
	return Typed(obj, t.scheme)
}

func (t tracker) List(gvr schema.GroupVersionResource, _ schema.GroupVersionKind, namespace string, opts ...metav1.ListOptions) (runtime.Object, error) {
	r, err := t.request(gvr, namespace, "")
	if err != nil {
		return nil, err
	}
	list, err := t.store.List(r, optional(opts))
	if err != nil {
		return nil, err
	}
	return Typed(list, t.scheme)
}

func (t tracker) Watch(gvr schema.GroupVersionResource, namespace string, opts ...metav1.ListOptions) (watch.Interface, error) {
	r, err := t.request(gvr, namespace, "")
	if err != nil {
		return nil, err
	}
	return t.store.Watch(context.Background(), r, optional(opts), func(obj *Object) (runtime.Object, error) { return Typed(obj, t.scheme) })
}

func (t tracker) Create(gvr schema.GroupVersionResource, given runtime.Object, namespace string, _ ...metav1.CreateOptions) error {
	r, err := t.request(gvr, namespace, "")
	if err != nil {
		return err
	}
	obj, err := r.body(given)
	if err != nil {
		return err
	}
	return t.Add(obj)
}

func (t tracker) Update(gvr schema.GroupVersionResource, obj runtime.Object, namespace string, _ ...metav1.UpdateOptions) error {
	r, err := t.request(gvr, namespace, "")
	if err != nil {
		return err
	}
	return t.store.Overwrite(r, obj)
}

func (t tracker) Patch(gvr schema.GroupVersionResource, patched runtime.Object, namespace string, _ ...metav1.PatchOptions) error {
	return t.Update(gvr, patched, namespace)
}

func (t tracker) Apply(gvr schema.GroupVersionResource, config runtime.Object, namespace string, opts ...metav1.PatchOptions) error {
	named, err := meta.Accessor(config)
	if err != nil {
		return err
	}
	r, err := t.request(gvr, namespace, named.GetName())
	if err != nil {
		return err
	}
	data, err := json.Marshal(config)
	if err == nil {
		_, err = t.store.Patch(r, types.ApplyPatchType, data, optional(opts))
	}
	return err
}

func (t tracker) Delete(gvr schema.GroupVersionResource, namespace, name string, _ ...metav1.DeleteOptions) error {
	r, err := t.request(gvr, namespace, name)
	if err != nil {
		return err
	}
	return t.store.Discard(r)
}
