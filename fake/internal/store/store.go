// Package store is what a kubevet.Cluster lacks to stand in for an API server:
// it keeps objects, numbers their versions, deletes, lists and watches them, and
// hands out cluster IPs and node ports. Both client fakes are thin layers on it.
//
// Objects are kept unstructured, in the version that they were last written in.
// A kept object is never changed, so lists and watches share it, and callers get copies.
package store

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/types/defaults"
)

// An Object is an API object as JSON would carry it.
type Object = unstructured.Unstructured

// A Store is the state of one fake cluster. It is safe for concurrent use.
type Store struct {
	env     defaults.Env
	builtin []Resource

	mu          sync.Mutex
	cluster     *kubevet.Cluster // with the definitions
	definitions *crd.Set
	custom      []Resource
	objects     map[schema.GroupKind]map[types.NamespacedName]*Object
	version     uint64 // of the latest change
	services    *allocator
	feed        feed
	warnings    []kubevet.Warning
}

// A Request names an object or one of its subresources, or without a name a collection.
type Request struct {
	Resource                     Resource
	Namespace, Name, Subresource string
	// Among narrows a collection to these objects, unless it is nil.
	Among sets.Set[types.NamespacedName]
}

// New returns a store that holds only the definitions of the config's extension.
func New(config kubevet.Config) (*Store, error) {
	definitions, ok := config.Extension.(*crd.Set)
	if !ok && config.Extension != nil {
		return nil, fmt.Errorf("the config's Extension is a %T, and has to be a *crd.Set", config.Extension)
	}
	config.Extension = definitions
	cluster, err := kubevet.New(config)
	if err != nil {
		return nil, err
	}
	s := &Store{
		env:      defaults.Env{Gates: cluster.Gates(), Clock: config.Clock},
		builtin:  builtinResources(cluster.API()),
		cluster:  cluster,
		objects:  map[schema.GroupKind]map[types.NamespacedName]*Object{},
		version:  1, // 0 means any version
		services: newAllocator(config),
	}
	return s, s.adoptDefinitions(definitions)
}

// Cluster returns the rules that the store answers by, with the definitions that it has now.
func (s *Store) Cluster() *kubevet.Cluster {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cluster
}

// Warnings returns those of all requests so far.
func (s *Store) Warnings() []kubevet.Warning {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.warnings)
}

// locked answers a request that is about one object, and hands over a copy of the answer.
func (s *Store) locked(r Request, answer func(Request) (*Object, error)) (*Object, error) {
	r = r.scoped()
	if r.Resource.Namespaced && r.Namespace == "" {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("%s belong to a namespace, and the request names none", r.Resource.Plural))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	obj, err := answer(r)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return nil, status // the very type that a real client returns
	} else if err != nil {
		return nil, err
	}
	return obj.DeepCopy(), nil
}

func (r Request) scoped() Request {
	if !r.Resource.Namespaced {
		r.Namespace = ""
	}
	return r
}

func (r Request) key() types.NamespacedName {
	return types.NamespacedName{Namespace: r.Namespace, Name: r.Name}
}

func keyOf(obj *Object) types.NamespacedName {
	return types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

// read returns the object of a request, in its version. The caller must not change it.
func (s *Store) read(r Request) (*Object, error) {
	if r.Name == "" {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the request has to name one of the %s", r.Resource.Plural))
	}
	if len(content.IsPathSegmentName(r.Name)) > 0 {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("%q cannot stand in a URL, so no client could ask for it", r.Name))
	}
	obj := s.objects[r.Resource.shelf][r.key()]
	if obj == nil {
		return nil, apierrors.NewNotFound(r.Resource.GroupResource(), r.Name)
	}
	return s.inVersion(r.Resource, obj)
}

// put takes over obj, and keeps it under a new resourceVersion in place of old,
// which is nil for a new object. A write that changes nothing is no change.
func (s *Store) put(resource Resource, obj, old *Object) (*Object, error) {
	if old != nil {
		if obj.SetResourceVersion(old.GetResourceVersion()); same(obj, old) {
			return old, nil
		}
	}
	if resource.is(definitionKind) {
		return s.putDefinition(resource, obj, old)
	}
	return s.keep(resource, obj, old), nil
}

func (s *Store) keep(resource Resource, obj, old *Object) *Object {
	obj.SetResourceVersion(s.nextVersion())
	s.shelve(resource, obj, old)
	return obj
}

func (s *Store) shelve(resource Resource, obj, old *Object) {
	if s.objects[resource.shelf] == nil {
		s.objects[resource.shelf] = map[types.NamespacedName]*Object{}
	}
	s.objects[resource.shelf][keyOf(obj)] = obj
	if resource.is(serviceKind) {
		s.services.replace(obj, old)
	}
	kind := watch.Modified
	if old == nil {
		kind = watch.Added
	}
	s.publish(change{kind: kind, shelf: resource.shelf, version: s.version, obj: obj, old: old})
}

// remove forgets an object, and frees what it held.
func (s *Store) remove(resource Resource, old *Object) {
	delete(s.objects[resource.shelf], keyOf(old))
	last := old.DeepCopy()
	last.SetResourceVersion(s.nextVersion())
	s.publish(change{kind: watch.Deleted, shelf: resource.shelf, version: s.version, obj: last, old: old})
	switch {
	case resource.is(serviceKind):
		s.services.replace(nil, old)
	case resource.is(definitionKind):
		s.undefine(old)
	}
}

func (s *Store) nextVersion() string {
	s.version++
	return strconv.FormatUint(s.version, 10)
}
