// Package fieldmanager runs apimachinery's field manager, which keeps
// metadata.managedFields and carries out server-side apply, on a registry's kinds.
package fieldmanager

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// A Manager is who writes, to where, and in which cluster.
type Manager struct {
	Name        string
	Version     *registry.Version
	Subresource string

	Registry *registry.Registry
	API      types.API
	Env      defaults.Env

	// unreadable is why a merged object was refused, which the library passes on only as text.
	unreadable error
}

// Update records in obj that the manager owns what obj changes. Live is nil on
// create. As on the server, an object that the merge schema cannot describe
// keeps the entries that it had, and validation has the last word.
func (m *Manager) Update(obj, live runtime.Object) error {
	manager, err := m.library()
	if err != nil {
		return err
	}
	if live == nil {
		live = m.Version.New()
	} else if stored := accessor(live); stored.GetUID() == "" {
		stored.SetUID("stored") // the field manager tells a create by the lack of a uid
		defer stored.SetUID("")
	}
	stamps := newStamper(m.Env.Now(), live, obj)
	if _, err := manager.Update(live, obj, m.Name); err != nil {
		accessor(obj).SetManagedFields(accessor(live).GetManagedFields())
	}
	stamps.stamp(obj)
	return nil
}

// Apply returns live merged with the manager's configuration, with its defaults
// and its managedFields. Live is nil on create, and is taken over. Conflicts and
// malformed requests are errors that carry a status.
func (m *Manager) Apply(config *unstructured.Unstructured, live runtime.Object, force bool) (runtime.Object, error) {
	manager, err := m.library()
	if err != nil {
		return nil, err
	}
	if live == nil {
		live = m.Version.New()
	}
	stamps := newStamper(m.Env.Now(), live)
	obj, err := manager.Apply(live, config, m.Name, force)
	if err != nil {
		return nil, cmp.Or(m.unreadable, err)
	}
	stamps.stamp(obj)
	return obj, nil
}

func accessor(obj runtime.Object) metav1.Object { return obj.(metav1.Object) }

func (m *Manager) library() (*managedfields.FieldManager, error) {
	resets := map[fieldpath.APIVersion]*fieldpath.Set{}
	for _, v := range m.Version.Kind.Versions {
		if v.Schema != nil {
			resets[fieldpath.APIVersion(v.APIVersion)] = v.ResetFields(m.Env, m.Subresource)
		}
	}
	s, gvk := scheme{Manager: m}, m.Version.GVK
	hub := schema.GroupVersion{Group: gvk.Group, Version: runtime.APIVersionInternal}
	return managedfields.NewDefaultFieldManager(s, s, s, s, gvk, hub, m.Subresource, fieldpath.NewExcludeFilterSetMap(resets))
}

// A scheme shows a kind as the parts of a runtime.Scheme that the field manager calls.
type scheme struct {
	runtime.ObjectConvertor // of which only ConvertToVersion is called
	*Manager
}

func (s scheme) New(schema.GroupVersionKind) (runtime.Object, error) { return s.Version.New(), nil }

func (s scheme) Default(obj runtime.Object) { s.Version.Default(s.Env, obj) }

// ConvertToVersion leaves an object as it is where the server would go through
// its internal version. It prunes nothing, so a field that another manager's
// version lacks fails the apply, as it does on the server.
func (s scheme) ConvertToVersion(obj runtime.Object, to runtime.GroupVersioner) (runtime.Object, error) {
	version := to.(schema.GroupVersion)
	if version.Version == runtime.APIVersionInternal {
		return obj, nil
	}
	target := s.Version.Sibling(s.API, version)
	if target == nil {
		return nil, runtime.NewNotRegisteredErrForKind("kubevet", version.WithKind(s.Version.GVK.Kind))
	}
	source, err := s.Registry.VersionOf(s.API, obj)
	if err != nil {
		return nil, err
	}
	if merged, ok := obj.(*unstructured.Unstructured); ok {
		if obj, err = source.FromMerged(s.Env, merged.Object); err != nil && !runtime.IsStrictDecodingError(err) {
			s.unreadable = err
			return nil, err
		}
	}
	if source != target {
		if obj, err = target.From(source, obj.DeepCopyObject()); err != nil {
			s.unreadable = err
			return nil, err
		}
	}
	obj.GetObjectKind().SetGroupVersionKind(target.GVK)
	return obj, nil
}

func (s scheme) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	v, err := s.Registry.VersionOf(s.API, obj)
	if err != nil {
		return nil, err
	}
	return v.MergeValue(s.Env, obj, opts...)
}

func (s scheme) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	return managedfields.NewDeducedTypeConverter().TypedToObject(value)
}
