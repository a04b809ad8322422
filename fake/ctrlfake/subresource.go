package ctrlfake

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/fake/internal/store"
)

func (c *clusterClient) Status() client.SubResourceWriter { return c.SubResource("status") }

func (c *clusterClient) SubResource(name string) client.SubResourceClient {
	return subresourceClient{c, name}
}

// A subresourceClient without a name writes the object itself. In each call, obj
// says where the request goes, and body is what is sent and takes the answer.
type subresourceClient struct {
	client *clusterClient
	name   string
}

func (s subresourceClient) request(ctx context.Context, obj client.Object) (store.Request, error) {
	r, err := s.client.request(ctx, obj, client.ObjectKeyFromObject(obj))
	r.Subresource = s.name
	return r, err
}

func (s subresourceClient) Get(ctx context.Context, obj, body client.Object, _ ...client.SubResourceGetOption) error {
	r, err := s.request(ctx, obj)
	if err != nil {
		return err
	}
	return into(body)(s.client.store.Get(r))
}

func (s subresourceClient) Create(ctx context.Context, obj, body client.Object, opts ...client.SubResourceCreateOption) error {
	r, err := s.request(ctx, obj)
	if err != nil {
		return err
	}
	if body.GetName() == "" {
		body.SetName(obj.GetName())
	}
	_, err = s.client.store.Create(r, body, *new(client.SubResourceCreateOptions).ApplyOptions(opts).AsCreateOptions())
	return err
}

func (s subresourceClient) Update(ctx context.Context, obj client.Object, opts ...client.SubResourceUpdateOption) error {
	o := new(client.SubResourceUpdateOptions).ApplyOptions(opts)
	return s.update(ctx, obj, cmp.Or(o.SubResourceBody, obj), &o.UpdateOptions)
}

func (s subresourceClient) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.SubResourcePatchOption) error {
	o := new(client.SubResourcePatchOptions).ApplyOptions(opts)
	return s.patch(ctx, obj, cmp.Or(o.SubResourceBody, obj), patch, &o.PatchOptions)
}

func (s subresourceClient) Apply(ctx context.Context, config runtime.ApplyConfiguration, opts ...client.SubResourceApplyOption) error {
	o := new(client.SubResourceApplyOptions).ApplyOpts(opts)
	return s.apply(ctx, config, cmp.Or(o.SubResourceBody, config), &o.ApplyOptions)
}

func (s subresourceClient) update(ctx context.Context, obj, body client.Object, o *client.UpdateOptions) error {
	if _, partial := obj.(*metav1.PartialObjectMetadata); partial {
		return errPartial
	}
	r, err := s.request(ctx, obj)
	if err != nil {
		return err
	}
	if body.GetName() == "" {
		body.SetName(obj.GetName())
	}
	defer keepKind(obj)()
	return into(body)(s.client.store.Update(r, body, *o.AsUpdateOptions()))
}

func (s subresourceClient) patch(ctx context.Context, obj, body client.Object, patch client.Patch, o *client.PatchOptions) error {
	r, err := s.request(ctx, obj)
	if err != nil {
		return err
	}
	data, err := patch.Data(body)
	if err != nil {
		return err
	}
	defer keepKind(obj)()
	return into(body)(s.client.store.Patch(r, patch.Type(), data, *o.AsPatchOptions()))
}

func (s subresourceClient) apply(ctx context.Context, config, body runtime.ApplyConfiguration, o *client.ApplyOptions) error {
	obj := &store.Object{}
	if err := recode(config, obj); err != nil {
		return fmt.Errorf("ctrlfake: reading the apply configuration: %w", err)
	}
	r, err := s.request(ctx, obj)
	if err != nil {
		return err
	}
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	answer, err := s.client.store.Patch(r, types.ApplyPatchType, data, *o.AsPatchOptions())
	if err != nil {
		return err
	}
	return recode(answer, body)
}

func recode(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}
