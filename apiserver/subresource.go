package apiserver

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// NewSubresource returns the storage that gets, updates and patches the objects
// of a completed store by another strategy, which [Strategy.Subresource] gives.
func NewSubresource(parent *Store, strategy rest.UpdateResetFieldsStrategy) rest.Storage {
	store := *parent.Store
	store.UpdateStrategy, store.ResetFieldsStrategy = strategy, strategy
	store.BeginUpdate, store.AfterUpdate = nil, nil
	return &subresource{Store{&store}}
}

// A subresource does not embed its store, because the host serves every verb that it finds a method for.
type subresource struct{ store Store }

var _ interface {
	rest.Patcher
	rest.ResetFieldsStrategy
	rest.TableConvertor
} = (*subresource)(nil)

func (s *subresource) New() runtime.Object { return s.store.New() }

// Destroy leaves the connection to etcd to the parent, which owns it.
func (s *subresource) Destroy() {}

func (s *subresource) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	return s.store.Get(ctx, name, options)
}

// Update never creates, not even for an apply.
func (s *subresource) Update(ctx context.Context, name string, change rest.UpdatedObjectInfo, admitCreate rest.ValidateObjectFunc, admitUpdate rest.ValidateObjectUpdateFunc, _ bool, options *metav1.UpdateOptions) (runtime.Object, bool, error) {
	return s.store.Update(ctx, name, change, admitCreate, admitUpdate, false, options)
}

func (s *subresource) GetResetFields() map[fieldpath.APIVersion]*fieldpath.Set {
	return s.store.GetResetFields()
}

func (s *subresource) ConvertToTable(ctx context.Context, obj, options runtime.Object) (*metav1.Table, error) {
	return s.store.ConvertToTable(ctx, obj, options)
}
