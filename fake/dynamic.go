package fake

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet/fake/internal/store"
)

// A DynamicClient is a fake dynamic.Interface, answered by a [Cluster]. It records
// its actions, and the reactors that a test prepends come first.
type DynamicClient struct {
	clienttesting.Fake
	cluster *Cluster
}

// Dynamic returns a new dynamic client for the cluster.
func (c *Cluster) Dynamic() *DynamicClient {
	client := &DynamicClient{cluster: c}
	c.Serve(&client.Fake, nil)
	return client
}

// Resource implements dynamic.Interface.
func (d *DynamicClient) Resource(gvr schema.GroupVersionResource) dynamic.NamespaceableResourceInterface {
	// client-go's fake has to know every list's kind when it is made, and a
	// definition may come later. So one is made for each resource, only to turn calls into actions.
	resource, _ := d.cluster.store().ResourceNamed(gvr) // each call on one that is not served says so
	calls := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{gvr: resource.Kind.Kind + "List"})
	calls.PrependReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		obj, err := d.Invokes(action, nil)
		return true, obj, err
	})
	calls.PrependWatchReactor("*", func(action clienttesting.Action) (bool, watch.Interface, error) {
		w, err := d.InvokesWatch(action)
		return true, w, err
	})
	all := calls.Resource(gvr)
	return dynamicResource{all, all}
}

// IsWatchListSemanticsUnSupported tells an informer to list before it watches, as
// client-go's fakes do, so that a test's list reactors are called.
func (d *DynamicClient) IsWatchListSemanticsUnSupported() bool { return true }

// A dynamicResource sends objects as JSON would carry them. client-go's fake
// panics on the other values that a real client takes, such as an int or a []string.
type dynamicResource struct {
	dynamic.ResourceInterface
	all dynamic.NamespaceableResourceInterface
}

func (r dynamicResource) Namespace(name string) dynamic.ResourceInterface {
	return dynamicResource{r.all.Namespace(name), r.all}
}

func (r dynamicResource) Create(ctx context.Context, obj *store.Object, opts metav1.CreateOptions, subresources ...string) (*store.Object, error) {
	obj, err := store.Encode(obj, schema.GroupVersionKind{})
	if err != nil {
		return nil, err
	}
	return r.ResourceInterface.Create(ctx, obj, opts, subresources...)
}

func (r dynamicResource) Update(ctx context.Context, obj *store.Object, opts metav1.UpdateOptions, subresources ...string) (*store.Object, error) {
	obj, err := store.Encode(obj, schema.GroupVersionKind{})
	if err != nil {
		return nil, err
	}
	return r.ResourceInterface.Update(ctx, obj, opts, subresources...)
}

func (r dynamicResource) UpdateStatus(ctx context.Context, obj *store.Object, opts metav1.UpdateOptions) (*store.Object, error) {
	return r.Update(ctx, obj, opts, "status")
}
