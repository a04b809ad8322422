package fake

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	dynamicfake "k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"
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
	return calls.Resource(gvr)
}

// IsWatchListSemanticsUnSupported tells an informer to list before it watches, as
// client-go's fakes do, so that a test's list reactors are called.
func (d *DynamicClient) IsWatchListSemanticsUnSupported() bool { return true }
