// Package ctrlfake makes controller-runtime's fake client answer like a cluster:
//
//	c, err := ctrlfake.Build(kubevet.Config{}, fake.NewClientBuilder().WithScheme(scheme).WithObjects(objects...))
//
// The result is controller-runtime's real client, whose requests never leave the
// process. It behaves as package fake describes, and is apart from it so that a
// test that uses only client-go does not build controller-runtime.
package ctrlfake

import (
	"errors"
	"fmt"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/fake/internal/tracker"
	"github.com/kubevet/kubevet/internal/server"
)

// Build takes the place of builder.Build(), and returns a client for a cluster of
// its own. A nil builder is an empty one.
//
// The builder gives the scheme, the indexes and the initial objects, which are
// treated as [fake.NewCluster] says. What else it has is not used: the cluster
// keeps the objects, and knows the resources, their subresources and how they
// merge. To intercept calls, wrap the result with interceptor.NewClient.
func Build(config kubevet.Config, builder *clientfake.ClientBuilder) (client.WithWatch, error) {
	cluster, err := fake.NewCluster(config)
	if err != nil {
		return nil, err
	}
	return BuildFor(cluster, builder)
}

// BuildFor is [Build] for a cluster that other clients share.
func BuildFor(cluster *fake.Cluster, builder *clientfake.ClientBuilder) (client.WithWatch, error) {
	if cluster == nil {
		return nil, errors.New("ctrlfake: BuildFor needs a cluster, and got nil")
	}
	if builder == nil {
		builder = clientfake.NewClientBuilder()
	}
	s := (*server.Server)(cluster)
	t := &builderTracker{Tracker: tracker.Tracker{Server: s}}
	built, err := build(*builder, t)
	if err != nil {
		return nil, err
	}
	if _, intercepted := built.(interface{ Unwrap() client.WithWatch }); intercepted {
		return nil, errors.New("ctrlfake: the builder's interceptors would not be called; wrap the result with interceptor.NewClient instead")
	}
	if err := (tracker.Tracker{Server: s, Scheme: built.Scheme()}).Seed(t.initial...); err != nil {
		return nil, err
	}
	// A stock client adds the unstructured kinds that it meets to its scheme, while the
	// real client may be reading it. So the one that keeps the indexes gets a copy.
	apart := *builder
	indexes, err := build(*apart.WithScheme(copyOf(built.Scheme())), &builderTracker{Tracker: t.Tracker})
	if err != nil {
		return nil, err
	}
	return newClient(s, built.Scheme(), indexes)
}

// build returns as an error what the builder reports by a panic.
func build(builder clientfake.ClientBuilder, t *builderTracker) (built client.WithWatch, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("ctrlfake: the builder failed: %v", cause)
		}
	}()
	// A builder refuses a tracker beside type converters, and has no method that takes those away.
	if converters := reflect.ValueOf(&builder).Elem().FieldByName("typeConverters"); converters.IsValid() {
		reflect.NewAt(converters.Type(), converters.Addr().UnsafePointer()).Elem().SetZero()
	}
	return builder.WithObjectTracker(t).Build(), nil
}

// A builderTracker takes the builder's objects, and feeds the built client's indexes.
type builderTracker struct {
	tracker.Tracker
	initial []runtime.Object
}

// Add waits for the scheme, which the builder does not show before it has built.
func (t *builderTracker) Add(obj runtime.Object) error {
	t.initial = append(t.initial, obj)
	return nil
}

// List goes by the kind, since the built client only guesses the plural.
func (t *builderTracker) List(_ schema.GroupVersionResource, kind schema.GroupVersionKind, namespace string, _ ...metav1.ListOptions) (runtime.Object, error) {
	version, err := t.Server.Kinds().Version(kind)
	if err != nil {
		return nil, err
	}
	return t.Tracker.List(version.Resource(), kind, namespace)
}
