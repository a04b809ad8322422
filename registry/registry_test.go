package registry_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/registry/internal/protosize"
	"github.com/kubevet/kubevet/types"
)

func TestEveryServedResourceAgreesWithItsStrategy(t *testing.T) {
	for _, release := range featuregates.Releases() {
		for _, resource := range types.Resources(release) {
			v := registry.Builtin().Resource(resource.GroupVersionResource())
			if v == nil || v.GVK != resource.GroupVersionKind() {
				t.Fatalf("%s: got %v", resource.GroupVersionKind(), v)
			}
			if v.Strategy == nil {
				continue
			}
			_, scales := v.Strategy.Replicas(v.Strategy.New())
			if v.Kind.Namespaced != v.Strategy.Namespaced() || scales != slices.Contains(resource.Subresources(), "scale") {
				t.Errorf("%s in %s: the scope or the scale subresource differs", v.GVK, release)
			}
		}
	}
}

func TestPoliciesGoByVersion(t *testing.T) {
	for version, want := range map[string]bool{"v1": true, "v1beta2": false, "v1alpha3": false} {
		v := registry.Builtin().Resource(schema.GroupVersionResource{Group: "resource.k8s.io", Version: version, Resource: "devicetaintrules"})
		if v.Policy.RequireResourceVersion != want {
			t.Errorf("%s: got %+v", version, v.Policy)
		}
	}
}

func TestWithLeavesBuiltinVersionsAndItsReceiverAlone(t *testing.T) {
	pods := registry.Builtin().Resource(schema.GroupVersionResource{Version: "v1", Resource: "pods"})
	usurper := &registry.Kind{GroupKind: pods.Kind.GroupKind, Plural: "pods"}
	usurper.AddVersion("v1")
	added := usurper.AddVersion("v9")
	extended := registry.Builtin().With(usurper)
	if extended.Resource(pods.Resource()) != pods || extended.Resource(added.Resource()) != added || registry.Builtin().Resource(added.Resource()) != nil {
		t.Error("a version went to the wrong place")
	}
}

func TestTheQuickSizeIsNeverTooSmall(t *testing.T) {
	filler := fuzz.NewFiller(1)
	for _, kind := range types.Kinds() {
		for range 10 {
			obj := kind.New()
			filler.Fuzz(obj)
			if message, ok := obj.(interface{ Size() int }); ok && protosize.AtMost(obj) < message.Size() {
				t.Fatalf("%s: %d bytes are said to be at most %d", kind.GroupVersionKind(), message.Size(), protosize.AtMost(obj))
			}
		}
	}
}
