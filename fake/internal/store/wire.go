package store

import (
	"errors"
	"fmt"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	clientscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/kubevet/kubevet/types"
)

// Objects go in and out through JSON, so that they lose what they would lose
// on the wire, such as the fractions of a second.

// Encode returns a copy of a typed or unstructured object, which is of the given
// kind unless it is unstructured and says otherwise.
func Encode(obj runtime.Object, kind schema.GroupVersionKind) (*Object, error) {
	if isNil(obj) {
		return nil, apierrors.NewBadRequest("the request needs an object, and got nil")
	}
	encoded := &Object{}
	data, err := json.Marshal(obj)
	if err == nil {
		err = json.Unmarshal(data, &encoded.Object)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the object cannot be written as JSON: %v", err))
	}
	if _, untyped := obj.(runtime.Unstructured); !untyped || encoded.GroupVersionKind().Empty() {
		encoded.SetGroupVersionKind(kind)
	}
	return encoded, nil
}

// Decode replaces all of into with an object or a list. As with a real client, a
// typed result has no apiVersion and kind, though the items of a custom list have.
func Decode(from runtime.Unstructured, into runtime.Object) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	reflect.ValueOf(into).Elem().SetZero()
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("reading the answer into a %T: %w", into, err)
	}
	switch into.(type) {
	case runtime.Unstructured, *metav1.PartialObjectMetadata, *metav1.PartialObjectMetadataList:
	default:
		if list, ok := from.(*unstructured.UnstructuredList); ok && len(list.Items) > 0 && !isCustom(list.Items[0].GroupVersionKind()) {
			err = meta.EachListItem(into, forgetKind)
		}
		return errors.Join(err, forgetKind(into))
	}
	return nil
}

func isCustom(kind schema.GroupVersionKind) bool {
	return types.KindNamed(kind) == nil && kind.GroupKind() != definitionKind && kind.GroupKind() != apiServiceKind
}

func forgetKind(obj runtime.Object) error {
	obj.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	return nil
}

// Typed returns an object or a list as its type in a scheme, or else in
// client-go's. If neither has one, or the scheme is nil, it stays unstructured.
func Typed(from runtime.Unstructured, scheme *runtime.Scheme) (runtime.Object, error) {
	if scheme == nil {
		return from, nil
	}
	for _, scheme := range [...]*runtime.Scheme{scheme, clientscheme.Scheme} {
		if into, err := scheme.New(from.GetObjectKind().GroupVersionKind()); err == nil {
			return into, Decode(from, into)
		}
	}
	return from, nil
}

// KindOf returns the kind of an object: by its type in a scheme, which may be
// nil, or in client-go's, or else as the object states it.
func KindOf(obj runtime.Object, scheme *runtime.Scheme) (schema.GroupVersionKind, error) {
	if isNil(obj) {
		return schema.GroupVersionKind{}, errors.New("got nil for an object")
	}
	if _, ok := obj.(*apiextensionsv1.CustomResourceDefinition); ok {
		return definitionResource.Kind, nil
	}
	for _, scheme := range [...]*runtime.Scheme{scheme, clientscheme.Scheme} {
		if scheme == nil {
			continue
		}
		if kinds, _, _ := scheme.ObjectKinds(obj); len(kinds) == 1 {
			return kinds[0], nil
		}
	}
	if kind := obj.GetObjectKind().GroupVersionKind(); kind.Kind != "" && kind.Version != "" {
		return kind, nil
	}
	return schema.GroupVersionKind{}, fmt.Errorf("the kind of a %T is not known: add its type to the scheme, or set its apiVersion and kind", obj)
}

// same compares two objects as their Go type, if they have one: in JSON, a zero
// value may be written or left out, and a number may be whole or not.
func same(a, b *Object) bool {
	var typedA, typedB runtime.Object
	if kind := types.KindNamed(a.GroupVersionKind()); kind != nil {
		typedA, typedB = kind.New(), kind.New()
	} else if a.GroupVersionKind() == definitionResource.Kind {
		typedA, typedB = &apiextensionsv1.CustomResourceDefinition{}, &apiextensionsv1.CustomResourceDefinition{}
	} else {
		return reflect.DeepEqual(a, b)
	}
	return Decode(a, typedA) == nil && Decode(b, typedB) == nil && reflect.DeepEqual(typedA, typedB)
}

func blank(kind schema.GroupVersionKind) *Object {
	obj := &Object{}
	obj.SetGroupVersionKind(kind)
	return obj
}

func isNil(obj runtime.Object) bool {
	v := reflect.ValueOf(obj)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// edit returns a copy of obj after a function has changed it as a T.
func edit[T any, P interface {
	*T
	runtime.Object
}](obj *Object, change func(P) error) (*Object, error) {
	typed := P(new(T))
	if err := Decode(obj, typed); err != nil {
		return nil, err
	}
	if err := change(typed); err != nil {
		return nil, err
	}
	return Encode(typed, obj.GroupVersionKind())
}
