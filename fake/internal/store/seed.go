package store

import (
	"cmp"
	"fmt"
	"maps"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/types"
)

// Seed adds objects, or lists of them, that a test starts with. Definitions go
// first. The scheme, which may be nil, names the kinds of custom types.
func (s *Store) Seed(scheme *runtime.Scheme, objects ...runtime.Object) error {
	var definitions, others []*Object
	add := func(given runtime.Object) error {
		if raw, ok := given.(*runtime.Unknown); ok { // an item of a v1 List
			item := &Object{}
			if err := item.UnmarshalJSON(raw.Raw); err != nil {
				return err
			}
			given = item
		}
		kind, err := KindOf(given, scheme)
		if err != nil {
			return err
		}
		obj, err := Encode(given, kind)
		if kind.GroupKind() == definitionKind {
			definitions = append(definitions, obj)
		} else {
			others = append(others, obj)
		}
		return err
	}
	for i, given := range objects {
		var err error
		items := []runtime.Object{given}
		if !isNil(given) && meta.IsListType(given) {
			items, err = meta.ExtractList(given)
		}
		for _, item := range items {
			err = cmp.Or(err, add(item))
		}
		if err != nil {
			return fmt.Errorf("initial object %d: %w", i+1, err)
		}
	}
	for _, obj := range append(definitions, others...) {
		resource, err := s.ResourceOf(obj.GroupVersionKind())
		if err == nil {
			r := Request{Resource: resource, Namespace: cmp.Or(obj.GetNamespace(), metav1.NamespaceDefault)}
			_, err = s.locked(r, func(r Request) (*Object, error) { return nil, s.seed(r, obj) })
		}
		if err != nil {
			return fmt.Errorf("initial %s %q: %w", obj.GetKind(), obj.GetName(), err)
		}
	}
	return nil
}

// seed creates an object, and then gives it back the past that a create wipes.
func (s *Store) seed(r Request, given *Object) error {
	result, err := s.cluster.Create(given, kubevet.UnknownFields(kubevet.Strict))
	obj, err := s.conclude(r, result, err, nil, writeOptions{dryRun: true})
	if err != nil {
		return err
	}
	from, _ := given.Object["metadata"].(map[string]any)
	to := obj.Object["metadata"].(map[string]any)
	for _, name := range [...]string{"uid", "generation", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"} {
		if from[name] != nil {
			to[name] = from[name]
		}
	}
	if status, ok := given.Object["status"].(map[string]any); ok && len(status) > 0 && !r.Resource.is(definitionKind) {
		merged := map[string]any{}
		defaulted, _ := obj.Object["status"].(map[string]any)
		maps.Copy(merged, defaulted)
		maps.Copy(merged, status)
		obj.Object["status"] = merged
		if obj, err = s.withDefaults(obj); err != nil {
			return err
		}
	}

	version, _ := strconv.ParseUint(given.GetResourceVersion(), 10, 64)
	if version == 0 || r.Resource.is(definitionKind) {
		_, err = s.put(r.Resource, obj, nil)
		return err
	}
	// The test may well send its own copy back, so that version stays good.
	s.version = max(s.version+1, version)
	obj.SetResourceVersion(given.GetResourceVersion())
	s.shelve(r.Resource, obj, nil)
	return nil
}

// withDefaults returns a built-in object as it would be read from storage. A custom one gets that on every read.
func (s *Store) withDefaults(obj *Object) (*Object, error) {
	kind := types.KindNamed(obj.GroupVersionKind())
	if kind == nil {
		return obj, nil
	}
	typed := kind.New()
	if err := Decode(obj, typed); err != nil {
		return nil, err
	}
	kind.Default(s.env, typed)
	return Encode(typed, obj.GroupVersionKind())
}

// Overwrite replaces a stored object with no check at all, status included.
func (s *Store) Overwrite(r Request, given runtime.Object) error {
	_, err := s.locked(r, func(r Request) (*Object, error) {
		obj, err := r.body(given)
		if err != nil {
			return nil, err
		}
		r.Name = obj.GetName()
		old, err := s.read(r)
		if err != nil {
			return nil, err
		}
		if obj.GetUID() == "" {
			obj.SetUID(old.GetUID())
			obj.SetCreationTimestamp(old.GetCreationTimestamp())
		}
		return s.put(r.Resource, obj, old)
	})
	return err
}

// Discard removes an object, whatever finalizers or grace period it has.
func (s *Store) Discard(r Request) error {
	_, err := s.locked(r, func(r Request) (*Object, error) {
		old := s.objects[r.Resource.shelf][r.key()]
		if old == nil {
			return nil, apierrors.NewNotFound(r.Resource.GroupResource(), r.Name)
		}
		s.remove(r.Resource, old)
		return nil, nil
	})
	return err
}
