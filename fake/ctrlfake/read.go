package ctrlfake

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/sets"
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
	var served, indexed []fields.Selector
	if o.FieldSelector != nil {
		for _, term := range o.FieldSelector.Requirements() {
			selector := fields.OneTermEqualSelector(term.Field, term.Value)
			if term.Operator == selection.NotEquals {
				selector = fields.OneTermNotEqualSelector(term.Field, term.Value)
			}
			if r.Resource.Selectable(term.Field) {
				served = append(served, selector)
			} else {
				indexed = append(indexed, selector)
			}
		}
		o.FieldSelector = fields.AndSelectors(served...)
	}
	if indexed != nil {
		if r.Among, err = c.inIndexes(ctx, list, r.Namespace, fields.AndSelectors(indexed...)); err != nil {
			return err
		}
	}
	answer, err := c.store.List(r, *o.AsListOptions())
	if err != nil {
		return err
	}
	return store.Decode(answer, list)
}

// inIndexes returns the keys of the objects that the builder's indexes have under a selector.
func (c *clusterClient) inIndexes(ctx context.Context, like client.ObjectList, namespace string, selector fields.Selector) (sets.Set[client.ObjectKey], error) {
	list, keys := like.DeepCopyObject().(client.ObjectList), sets.New[client.ObjectKey]()
	if err := c.built.List(ctx, list, &client.ListOptions{Namespace: namespace, FieldSelector: selector}); err != nil {
		return nil, err
	}
	return keys, meta.EachListItem(list, func(item runtime.Object) error {
		keys.Insert(client.ObjectKeyFromObject(item.(client.Object)))
		return nil
	})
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
