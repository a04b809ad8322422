package ctrlfake

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/fake/internal/store"
)

func (c *clusterClient) Get(ctx context.Context, key client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	r, err := c.request(ctx, obj, key)
	if err != nil {
		return err
	}
	return into(obj)(c.store.Get(r))
}

// List selects by the fields that the server knows, and by any other through the
// builder's indexes, as a manager's cache would.
func (c *clusterClient) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	o := new(client.ListOptions).ApplyOptions(opts)
	r, err := c.request(ctx, list, client.ObjectKey{Namespace: o.Namespace})
	if err != nil {
		return err
	}
	needsIndex := func(term fields.Requirement) bool { return !r.Resource.Selectable(term.Field) }
	if o.FieldSelector != nil && slices.ContainsFunc(o.FieldSelector.Requirements(), needsIndex) {
		return c.built.List(ctx, list, opts...)
	}
	answer, err := c.store.List(r, *o.AsListOptions())
	if err != nil {
		return err
	}
	return store.Decode(answer, list)
}

func (c *clusterClient) Watch(ctx context.Context, list client.ObjectList, opts ...client.ListOption) (watch.Interface, error) {
	o := new(client.ListOptions).ApplyOptions(opts)
	r, err := c.request(ctx, list, client.ObjectKey{Namespace: o.Namespace})
	if err != nil {
		return nil, err
	}
	_, untyped := list.(runtime.Unstructured)
	_, partial := list.(*metav1.PartialObjectMetadataList)
	return c.store.Watch(ctx, r, *o.AsListOptions(), func(obj *store.Object) (runtime.Object, error) {
		switch {
		case untyped:
			return obj, nil
		case partial:
			metadata := &metav1.PartialObjectMetadata{}
			return metadata, store.Decode(obj, metadata)
		}
		return store.Typed(obj, c.Scheme())
	})
}
