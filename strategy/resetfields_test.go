package strategy_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
)

func TestResetFields(t *testing.T) {
	claim := schema.GroupVersionKind{Group: "resource.k8s.io", Version: "v1", Kind: "ResourceClaim"}
	own := schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Widget"}
	s := &strategy.Strategy[corev1.Pod]{Status: &strategy.Status[corev1.Pod]{KeepMetadata: true}}
	for _, c := range []struct {
		release           featuregates.Release
		kind              schema.GroupVersionKind
		subresource, want string
	}{
		{featuregates.V1_34, claim, "", ".status"},
		{featuregates.V1_34, claim, "status", ".spec"},
		{featuregates.V1_35, claim, "status", ".metadata\n.spec"},
		{featuregates.V1_34, own, "", ".status"},
		{featuregates.V1_34, own, "status", ".metadata\n.spec"},
		{featuregates.V1_34, own, "scale", ""},
	} {
		if got := s.ResetFields(c.release, c.kind, c.subresource).String(); got != c.want {
			t.Errorf("%s %s %q: got %q, want %q", c.release, c.kind.Kind, c.subresource, got, c.want)
		}
	}
}
