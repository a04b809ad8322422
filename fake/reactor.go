package fake

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet/fake/internal/tracker"
	"github.com/kubevet/kubevet/internal/server"
)

// Serve makes the cluster answer for any fake that client-gen has generated, such
// as the clientset of your own kinds: cluster.Serve(&client.Fake, scheme). The
// scheme has the fake's types, and nil means unstructured objects.
//
// The reactors that the fake has by now are no longer reached, and neither is
// its own tracker: give the initial objects to [NewCluster].
func (c *Cluster) Serve(client *clienttesting.Fake, scheme *runtime.Scheme) {
	t := tracker.Tracker{Server: c.server(), Scheme: scheme}
	client.PrependReactor("*", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		if action.GetResource().Version == "" || action.GetSubresource() == "log" {
			return false, nil, nil // discovery and logs, which the fake answers itself
		}
		if list, ok := action.(clienttesting.ListActionImpl); ok {
			obj, err := t.List(list.Resource, list.Kind, list.Namespace, list.ListOptions)
			return true, obj, err
		}
		answer, err := answer(t, action)
		if answer == nil || err != nil {
			return true, nil, err
		}
		obj, err := t.Decode(answer)
		return true, obj, err
	})
	client.PrependWatchReactor("*", func(action clienttesting.Action) (bool, watch.Interface, error) {
		options, _ := action.(clienttesting.WatchActionImpl)
		w, err := t.Watch(action.GetResource(), action.GetNamespace(), options.ListOptions)
		return true, w, err
	})
}

// answer passes an action about one object, or a delete of many, to the server. An action has no context.
func answer(t tracker.Tracker, action clienttesting.Action) (body *server.Object, err error) {
	ctx, r := context.Background(), server.Request{Resource: action.GetResource(), Namespace: action.GetNamespace(), Subresource: action.GetSubresource()}
	if named, ok := action.(interface{ GetName() string }); ok {
		r.Name = named.GetName()
	}
	if sending, ok := action.(interface{ GetObject() runtime.Object }); ok {
		if body, err = t.Encode(sending.GetObject()); err != nil {
			return nil, err
		}
	}
	switch action := action.(type) {
	case clienttesting.GetActionImpl:
		return t.Server.Get(ctx, r)
	case clienttesting.CreateActionImpl:
		// The hand-written methods of client-go's fakes, such as Finalize and Bind, send what a real client would not.
		if r.Subresource == "finalize" {
			return t.Server.Update(ctx, r, body, metav1.UpdateOptions{})
		}
		if r.Name = action.Name; r.Subresource != "" && r.Name == "" {
			r.Name = body.GetName()
		}
		created, err := t.Server.Create(ctx, r, body, action.CreateOptions)
		return cmp.Or(created, body), err
	case clienttesting.UpdateActionImpl:
		return t.Server.Update(ctx, r, body, action.UpdateOptions)
	case clienttesting.PatchActionImpl:
		return t.Server.Patch(ctx, r, action.PatchType, action.Patch, action.PatchOptions)
	case clienttesting.DeleteActionImpl:
		_, err := t.Server.Delete(ctx, r, action.DeleteOptions)
		return nil, err
	case clienttesting.DeleteCollectionActionImpl:
		return nil, t.Server.DeleteCollection(ctx, r, action.DeleteOptions, action.ListOptions)
	}
	return nil, fmt.Errorf("fake: no answer to %s %s as a %T; prepend a reactor for it", action.GetVerb(), r.Resource.Resource, action)
}
