package ctrlfake

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// errPartial is a real client's refusal too: such a write would erase all but the metadata.
var errPartial = errors.New("ctrlfake: an object that is only metadata can be patched, but not created or updated")

func (c *clusterClient) Create(ctx context.Context, obj client.Object, opts ...client.CreateOption) error {
	if _, partial := obj.(*metav1.PartialObjectMetadata); partial {
		return errPartial
	}
	r, err := c.request(ctx, obj, client.ObjectKeyFromObject(obj))
	if err != nil {
		return err
	}
	return into(obj)(c.store.Create(r, obj, *new(client.CreateOptions).ApplyOptions(opts).AsCreateOptions()))
}

func (c *clusterClient) Update(ctx context.Context, obj client.Object, opts ...client.UpdateOption) error {
	return subresourceClient{c, ""}.update(ctx, obj, obj, new(client.UpdateOptions).ApplyOptions(opts))
}

func (c *clusterClient) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	return subresourceClient{c, ""}.patch(ctx, obj, obj, patch, new(client.PatchOptions).ApplyOptions(opts))
}

func (c *clusterClient) Apply(ctx context.Context, config runtime.ApplyConfiguration, opts ...client.ApplyOption) error {
	return subresourceClient{c, ""}.apply(ctx, config, config, new(client.ApplyOptions).ApplyOptions(opts))
}

func (c *clusterClient) Delete(ctx context.Context, obj client.Object, opts ...client.DeleteOption) error {
	r, err := c.request(ctx, obj, client.ObjectKeyFromObject(obj))
	if err != nil {
		return err
	}
	return c.store.Delete(r, *new(client.DeleteOptions).ApplyOptions(opts).AsDeleteOptions())
}

func (c *clusterClient) DeleteAllOf(ctx context.Context, obj client.Object, opts ...client.DeleteAllOfOption) error {
	o := new(client.DeleteAllOfOptions).ApplyOptions(opts)
	r, err := c.request(ctx, obj, client.ObjectKey{Namespace: o.Namespace})
	if err != nil {
		return err
	}
	return c.store.DeleteCollection(r, *o.AsDeleteOptions(), *o.AsListOptions())
}
