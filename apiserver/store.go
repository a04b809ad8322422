package apiserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/kube/schemeconv"
)

// A Store is a generic registry store that answers each refusal with the status
// that the strategy gave it; see [validation.Cursor.Refuse]. The bare store
// refuses the same requests, but all with 422 Invalid.
//
// [Strategy.NewStore] makes one, and any store of your own may be wrapped.
type Store struct{ *genericregistry.Store }

// NewStore returns the storage of the kind, under a resource name such as
// "widgets". Options is the server configuration's RESTOptionsGetter.
func (s *Strategy[T]) NewStore(resource string, options generic.RESTOptionsGetter) (*Store, error) {
	if s.request.Subresource != "" {
		return nil, fmt.Errorf("this is the strategy of %s/%s; pass it to NewSubresource", resource, s.request.Subresource)
	}
	if options == nil {
		return nil, fmt.Errorf("the store of %s needs a RESTOptionsGetter; apply the etcd options to the server's configuration first", resource)
	}
	return s.newStore(resource, &generic.StoreOptions{RESTOptions: options})
}

func (s *Strategy[T]) newStore(resource string, options *generic.StoreOptions) (*Store, error) {
	list, err := s.scheme.New(schemeconv.ListOf(s.kind.WithVersion(runtime.APIVersionInternal)))
	if err != nil {
		return nil, fmt.Errorf("the store of %s needs a list type: %w", resource, err)
	}
	plural := schema.GroupResource{Group: s.kind.Group, Resource: resource}
	store := &genericregistry.Store{
		NewFunc:                   s.steps.New,
		NewListFunc:               list.DeepCopyObject,
		DefaultQualifiedResource:  plural,
		SingularQualifiedResource: schema.GroupResource{Group: s.kind.Group, Resource: strings.ToLower(s.kind.Kind)},
		CreateStrategy:            s,
		UpdateStrategy:            s,
		DeleteStrategy:            s,
		ResetFieldsStrategy:       s,
		ReturnDeletedObject:       s.returnsDeletedObject(),
		TableConvertor:            rest.NewDefaultTableConvertor(plural),
	}
	if err := store.CompleteWithOptions(options); err != nil {
		return nil, fmt.Errorf("the store of %s: %w", resource, err)
	}
	return &Store{store}, nil
}

// returnsDeletedObject reports whether kube-apiserver answers a delete with the object, and not a Status.
func (s *Strategy[T]) returnsDeletedObject() bool {
	model := apimodel.For(s.request.Gates.Release())
	for _, version := range versionsOf(s.scheme, s.kind) {
		for _, e := range model.Endpoints(version.GroupVersion().String()) {
			if e.Kind == version && slices.Contains(e.Verbs, apimodel.DeleteObject) {
				return true
			}
		}
	}
	return false
}

// Create is that of the embedded store, with the status that the strategy gave a refusal.
func (s *Store) Create(ctx context.Context, obj runtime.Object, admit rest.ValidateObjectFunc, options *metav1.CreateOptions) (runtime.Object, error) {
	ctx, note := withStatusNote(ctx)
	created, err := s.Store.Create(ctx, obj, admit, options)
	return created, note.restore(err)
}

// Update implements [rest.Updater].
func (s *Store) Update(ctx context.Context, name string, change rest.UpdatedObjectInfo, admitCreate rest.ValidateObjectFunc, admitUpdate rest.ValidateObjectUpdateFunc, forceAllowCreate bool, options *metav1.UpdateOptions) (runtime.Object, bool, error) {
	ctx, note := withStatusNote(ctx)
	updated, created, err := s.Store.Update(ctx, name, change, admitCreate, admitUpdate, forceAllowCreate, options)
	return updated, created, note.restore(err)
}
