package ctrlfake

import (
	"context"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/kubevet/kubevet/fake/internal/store"
)

// A clusterClient sends each call to the store.
type clusterClient struct {
	store *store.Store
	built client.WithWatch // has the scheme and the indexes
}

// Unwrap lets controller-runtime's fake.AddIndex find the client that has the indexes.
func (c *clusterClient) Unwrap() client.WithWatch { return c.built }

func (c *clusterClient) Scheme() *runtime.Scheme { return c.built.Scheme() }

func (c *clusterClient) GroupVersionKindFor(obj runtime.Object) (schema.GroupVersionKind, error) {
	return c.built.GroupVersionKindFor(obj)
}

func (c *clusterClient) IsObjectNamespaced(obj runtime.Object) (bool, error) {
	resource, err := c.resourceOf(obj)
	return resource.Namespaced, err
}

// RESTMapper returns the resources that are served by now, and prefers their most stable versions.
func (c *clusterClient) RESTMapper() meta.RESTMapper {
	resources, versions := c.store.Resources()
	mapper := meta.NewDefaultRESTMapper(versions)
	for _, r := range resources {
		scope := meta.RESTScopeRoot
		if r.Namespaced {
			scope = meta.RESTScopeNamespace
		}
		mapper.AddSpecific(r.Kind, r.GroupVersionResource(), r.Kind.GroupVersion().WithResource(strings.ToLower(r.Kind.Kind)), scope)
	}
	return mapper
}

// resourceOf returns the resource of an object, or of the items of a list.
func (c *clusterClient) resourceOf(obj runtime.Object) (store.Resource, error) {
	kind, err := c.GroupVersionKindFor(obj)
	if err != nil {
		return store.Resource{}, err
	}
	if _, single := obj.(metav1.Object); !single {
		kind.Kind = strings.TrimSuffix(kind.Kind, "List")
	}
	return c.store.ResourceOf(kind)
}

// request aims at an object's resource. Like a real client, it fails once ctx has ended.
func (c *clusterClient) request(ctx context.Context, obj runtime.Object, key client.ObjectKey) (store.Request, error) {
	if err := ctx.Err(); err != nil {
		return store.Request{}, err
	}
	resource, err := c.resourceOf(obj)
	return store.Request{Resource: resource, Namespace: key.Namespace, Name: key.Name}, err
}

// keepKind returns the function that gives obj its apiVersion and kind back, as a
// real client does after an update or a patch.
func keepKind(obj runtime.Object) func() {
	kind := obj.GetObjectKind().GroupVersionKind()
	return func() {
		if !kind.Empty() {
			obj.GetObjectKind().SetGroupVersionKind(kind)
		}
	}
}

// into returns the function that puts the store's answer into the caller's object.
func into(obj runtime.Object) func(*store.Object, error) error {
	return func(answer *store.Object, err error) error {
		if err != nil {
			return err
		}
		return store.Decode(answer, obj)
	}
}
