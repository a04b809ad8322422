package admission

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Reader reads the objects of a cluster, as they were at one instant, in the
// version that is asked for. They are shared, so nobody may change them.
type Reader interface {
	// Get returns an error for which apierrors.IsNotFound holds if there is no such object.
	Get(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (runtime.Object, error)
	// List returns the objects of one namespace, or of all if that is empty, in order of name.
	List(ctx context.Context, kind schema.GroupVersionKind, namespace string) ([]runtime.Object, error)
}

// Get returns one of the cluster's other objects, or nil if there is none:
//
//	namespace, err := admission.Get[*corev1.Namespace](ctx, request, "", request.Namespace)
func Get[T runtime.Object](ctx context.Context, request *Attributes, namespace, name string) (none T, _ error) {
	kind, err := kindOf[T](request)
	if err != nil {
		return none, err
	}
	obj, err := request.Reader.Get(ctx, kind, namespace, name)
	switch {
	case apierrors.IsNotFound(err):
		return none, nil
	case err != nil:
		return none, apierrors.NewInternalError(err)
	}
	return as[T](obj)
}

// List returns the cluster's objects of one kind in a namespace, or in all if that is empty.
func List[T runtime.Object](ctx context.Context, request *Attributes, namespace string) ([]T, error) {
	kind, err := kindOf[T](request)
	if err != nil {
		return nil, err
	}
	objects, err := request.Reader.List(ctx, kind, namespace)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	typed := make([]T, len(objects))
	for i, obj := range objects {
		if typed[i], err = as[T](obj); err != nil {
			return nil, err
		}
	}
	return typed, nil
}

func kindOf[T runtime.Object](request *Attributes) (schema.GroupVersionKind, error) {
	var none T
	if v := request.Registry.ByGoType(none); v != nil {
		return v.GVK, nil
	}
	return schema.GroupVersionKind{}, apierrors.NewInternalError(fmt.Errorf("the cluster has no kind of the type %T; read a custom resource from the request's Reader", none))
}

func as[T runtime.Object](obj runtime.Object) (T, error) {
	typed, ok := obj.(T)
	if !ok {
		return typed, apierrors.NewInternalError(fmt.Errorf("the Reader has returned a %T for a %T", obj, typed))
	}
	return typed, nil
}
