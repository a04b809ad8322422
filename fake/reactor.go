package fake

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet/fake/internal/store"
)

// Serve makes the cluster answer for any fake that client-gen has generated, such
// as the clientset of your own kinds: cluster.Serve(&client.Fake, scheme). The
// scheme has the fake's types, and nil means unstructured objects.
//
// The reactors that the fake has by now are no longer reached, and neither is
// its own tracker: give the initial objects to [NewCluster].
func (c *Cluster) Serve(client *clienttesting.Fake, scheme *runtime.Scheme) {
	client.PrependReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		if action.GetResource().Version == "" || action.GetSubresource() == "log" {
			return false, nil, nil // discovery and logs, which the fake answers itself
		}
		answer, err := c.answer(action)
		if answer == nil || err != nil {
			return true, nil, err
		}
		obj, err := store.Typed(answer, scheme)
		if kind := answer.GetObjectKind().GroupVersionKind(); obj == answer && scheme != nil && !scheme.Recognizes(kind) {
			return true, nil, fmt.Errorf("fake: the scheme that Serve was given has no type for %s %s", kind.GroupVersion(), kind.Kind)
		}
		return true, obj, err
	})
	client.PrependWatchReactor("*", func(action clienttesting.Action) (bool, watch.Interface, error) {
		var opts metav1.ListOptions
		if action, ok := action.(clienttesting.WatchActionImpl); ok {
			opts = action.ListOptions
		}
		w, err := c.store().Tracker(scheme).Watch(action.GetResource(), action.GetNamespace(), opts)
		return true, w, err
	})
}

// answer returns no object for a delete.
func (c *Cluster) answer(action clienttesting.Action) (runtime.Unstructured, error) {
	s := c.store()
	resource, err := s.ResourceNamed(action.GetResource())
	if err != nil {
		return nil, err
	}
	r := store.Request{Resource: resource, Namespace: action.GetNamespace(), Subresource: action.GetSubresource()}
	if named, ok := action.(interface{ GetName() string }); ok {
		r.Name = named.GetName()
	}
	switch action := action.(type) {
	case clienttesting.GetActionImpl:
		return s.Get(r)
	case clienttesting.ListActionImpl:
		return s.List(r, action.ListOptions)
	case clienttesting.CreateActionImpl:
		return c.create(r, action)
	case clienttesting.UpdateActionImpl:
		return s.Update(r, action.Object, action.UpdateOptions)
	case clienttesting.PatchActionImpl:
		return s.Patch(r, action.PatchType, action.Patch, action.PatchOptions)
	case clienttesting.DeleteActionImpl:
		return nil, s.Delete(r, action.DeleteOptions)
	case clienttesting.DeleteCollectionActionImpl:
		return nil, s.DeleteCollection(r, action.DeleteOptions, action.ListOptions)
	}
	return nil, fmt.Errorf("fake: no answer to %s %s as a %T; prepend a reactor for it", action.GetVerb(), resource.Plural, action)
}

// create allows for the hand-written methods of client-go's fakes, such as Bind and Finalize.
func (c *Cluster) create(r store.Request, action clienttesting.CreateActionImpl) (*store.Object, error) {
	if r.Subresource == "finalize" {
		return c.store().Update(r, action.Object, metav1.UpdateOptions{})
	}
	r.Name = action.Name
	if body, err := meta.Accessor(action.Object); err == nil && r.Subresource != "" && r.Name == "" {
		r.Name = body.GetName()
	}
	return c.store().Create(r, action.Object, action.CreateOptions)
}
