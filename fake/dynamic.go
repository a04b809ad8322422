package fake

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet/fake/internal/tracker"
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
	calls := dynamicfake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), map[schema.GroupVersionResource]string{gvr: "List"})
	calls.PrependReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		obj, err := d.Invokes(action, nil)
		return true, obj, err
	})
	calls.PrependWatchReactor("*", func(action clienttesting.Action) (bool, watch.Interface, error) {
		w, err := d.InvokesWatch(action)
		return true, w, err
	})
	all := calls.Resource(gvr)
	return dynamicResource{all, all, d.cluster, gvr}
}

// IsWatchListSemanticsUnSupported tells an informer to list before it watches, as
// client-go's fakes do, so that a test's list reactors are called.
func (d *DynamicClient) IsWatchListSemanticsUnSupported() bool { return true }

// A dynamicResource sends objects as JSON would carry them. client-go's fake
// panics on the other values that a real client takes, such as an int or a []string.
type dynamicResource struct {
	dynamic.ResourceInterface
	all     dynamic.NamespaceableResourceInterface
	cluster *Cluster
	gvr     schema.GroupVersionResource
}

func (r dynamicResource) Namespace(name string) dynamic.ResourceInterface {
	r.ResourceInterface = r.all.Namespace(name)
	return r
}

// List gives a list back the kind that client-go's fake has replaced.
func (r dynamicResource) List(ctx context.Context, opts metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	list, err := r.ResourceInterface.List(ctx, opts)
	if version, notServed := r.cluster.server().Kinds().Resolve(r.gvr, ""); list != nil && notServed == nil {
		list.SetKind(version.Kind.ListKind)
	}
	return list, err
}

func (r dynamicResource) Create(ctx context.Context, obj *unstructured.Unstructured, opts metav1.CreateOptions, subresources ...string) (*unstructured.Unstructured, error) {
	obj, err := tracker.Tracker{}.Encode(obj)
	if err != nil {
		return nil, err
	}
	return r.ResourceInterface.Create(ctx, obj, opts, subresources...)
}

func (r dynamicResource) Update(ctx context.Context, obj *unstructured.Unstructured, opts metav1.UpdateOptions, subresources ...string) (*unstructured.Unstructured, error) {
	obj, err := tracker.Tracker{}.Encode(obj)
	if err != nil {
		return nil, err
	}
	return r.ResourceInterface.Update(ctx, obj, opts, subresources...)
}

func (r dynamicResource) UpdateStatus(ctx context.Context, obj *unstructured.Unstructured, opts metav1.UpdateOptions) (*unstructured.Unstructured, error) {
	return r.Update(ctx, obj, opts, "status")
}

// Watch ends with its context, which client-go's fake does not pass on.
func (r dynamicResource) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	w, err := r.ResourceInterface.Watch(ctx, opts)
	if err == nil {
		context.AfterFunc(ctx, w.Stop)
	}
	return w, err
}
