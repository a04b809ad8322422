package fake_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/internal/conformance/clients"
)

func TestDiscoveryHasVerbsAndSubresources(t *testing.T) {
	for release, resizes := range map[string]bool{"1.32": false, "1.33": true} {
		client := must(fake.NewClientset(kubevet.Config{Release: release}, must(clients.Load("testdata/calls.yaml")).Definition))
		with := func(verb string) map[schema.GroupVersionResource]struct{} {
			return must(discovery.GroupVersionResources(discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{verb}}, client.Resources)))
		}
		for _, c := range []struct {
			verb, apiVersion, resource string
			want                       bool
		}{
			{"deletecollection", "v1", "pods", true},
			{"deletecollection", "v1", "namespaces", false},
			{"delete", "v1", "pods", true},
			{"patch", "v1", "pods/resize", resizes},
			{"watch", "shop.example/v1", "widgets", true},
			{"update", "shop.example/v1", "widgets/scale", true},
			{"update", "shop.example/v2", "widgets/status", false},
		} {
			if _, got := with(c.verb)[must(schema.ParseGroupVersion(c.apiVersion)).WithResource(c.resource)]; got != c.want {
				t.Errorf("%s: got %t for %v", release, got, c)
			}
		}
		var preferred []string
		for _, group := range must(client.Discovery().ServerGroups()).Groups {
			preferred = append(preferred, group.PreferredVersion.GroupVersion)
		}
		if !slices.Contains(preferred, "shop.example/v2") || !slices.Contains(preferred, "autoscaling/v2") {
			t.Errorf("%s prefers %v", release, preferred)
		}
	}
}
