// Package ownership runs apimachinery's field manager, which keeps
// metadata.managedFields and carries out server-side apply.
package ownership

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// A Kind is one version of a kind, with the way to its other versions, in which
// earlier writers may own fields.
type Kind interface {
	GroupVersionKind() schema.GroupVersionKind
	// New returns an empty object of this version.
	New() runtime.Object
	// Default fills in an object of this version.
	Default(obj runtime.Object)
	// Convert returns an object of any version, typed or unstructured, in the
	// given one. It may return obj, and changes no more than its TypeMeta. An
	// unknown version is an error for which runtime.IsNotRegisteredError holds.
	Convert(obj runtime.Object, to schema.GroupVersion) (runtime.Object, error)
	// Typed pairs an object of any version with that version's merge schema.
	Typed(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error)
	// ResetFields returns, for each version, the fields that a write cannot own.
	ResetFields(subresource string) map[fieldpath.APIVersion]*fieldpath.Set
}

// A Writer is one write's author, place and time.
type Writer struct {
	Name        string
	Subresource string
	Now         metav1.Time
}

// Update records in obj that the writer owns what obj changes. Live is nil on
// create. As on the server, an object that the merge schema cannot describe
// keeps the entries that it had, and validation has the last word.
func Update(kind Kind, w Writer, obj, live runtime.Object) error {
	manager, err := newFieldManager(kind, w.Subresource)
	if err != nil {
		return err
	}
	if live == nil {
		live = kind.New()
	} else if stored := accessor(live); stored.GetUID() == "" {
		stored.SetUID("stored") // the field manager tells a create by the lack of a uid
		defer stored.SetUID("")
	}
	stamps := newStamper(w.Now, live, obj)
	if _, err := manager.Update(live, obj, w.Name); err != nil {
		accessor(obj).SetManagedFields(accessor(live).GetManagedFields())
	}
	stamps.stamp(obj)
	return nil
}

// Apply returns live merged with the writer's configuration, with defaults and
// with its owners. Live is nil on create, and is taken over. Conflicts and
// malformed requests are errors that carry a status.
func Apply(kind Kind, w Writer, config *unstructured.Unstructured, live runtime.Object, force bool) (runtime.Object, error) {
	manager, err := newFieldManager(kind, w.Subresource)
	if err != nil {
		return nil, err
	}
	if live == nil {
		live = kind.New()
	}
	stamps := newStamper(w.Now, live)
	obj, err := manager.Apply(live, config, w.Name, force)
	if err != nil {
		return nil, err
	}
	stamps.stamp(obj)
	return obj, nil
}

// accessor is for objects that have metadata, as all stored kinds do.
func accessor(obj runtime.Object) metav1.Object {
	object, _ := meta.Accessor(obj)
	return object
}

func newFieldManager(kind Kind, subresource string) (*managedfields.FieldManager, error) {
	a, resets := adapter{kind: kind}, fieldpath.NewExcludeFilterSetMap(kind.ResetFields(subresource))
	hub := schema.GroupVersion{Group: kind.GroupVersionKind().Group, Version: runtime.APIVersionInternal}
	return managedfields.NewDefaultFieldManager(a, a, a, a, kind.GroupVersionKind(), hub, subresource, resets)
}

// An adapter shows a Kind as the parts of a scheme that the field manager calls.
type adapter struct {
	runtime.ObjectConvertor // of which only ConvertToVersion is called
	kind                    Kind
}

func (a adapter) New(schema.GroupVersionKind) (runtime.Object, error) { return a.kind.New(), nil }

func (a adapter) Default(obj runtime.Object) { a.kind.Default(obj) }

// ConvertToVersion leaves an object as it is where the server would go through its internal version.
func (a adapter) ConvertToVersion(obj runtime.Object, to runtime.GroupVersioner) (runtime.Object, error) {
	if version := to.(schema.GroupVersion); version.Version != runtime.APIVersionInternal {
		return a.kind.Convert(obj, version)
	}
	return obj, nil
}

func (a adapter) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	return a.kind.Typed(obj, opts...)
}

func (a adapter) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	return managedfields.NewDeducedTypeConverter().TypedToObject(value)
}
