package conformance_test

import (
	"slices"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
)

// Every kind that some release stores has a strategy, or is on the list of
// those that docs/kinds.md calls not supported.
func TestEveryServedKindIsCovered(t *testing.T) {
	inPackageCRD := []string{"apiextensions.k8s.io", "apiregistration.k8s.io"}
	seen := map[string]bool{}
	for _, release := range featuregates.Releases() {
		for _, resource := range types.Resources(release) {
			gvk := resource.GroupVersionKind()
			if seen[gvk.String()] || !resource.Stored() || slices.Contains(inPackageCRD, gvk.Group) {
				continue
			}
			seen[gvk.String()] = true
			kind := types.KindNamed(gvk)
			if listed := slices.Contains(releases.DeletedKinds, gvk); listed != (kind == nil) {
				t.Errorf("%s: has a Go type is %t, and listed as not supported is %t", gvk, kind != nil, listed)
			}
			if kind == nil {
				continue
			}
			strategy := builtin.For(kind.New())
			if strategy == nil {
				strategy = builtin.For(kind.Hub().New())
			}
			if strategy == nil {
				t.Errorf("%s has no strategy", gvk)
			} else if strategy.Namespaced() != resource.Namespaced() {
				t.Errorf("%s: its strategy and the server disagree about its scope", gvk)
			}
		}
	}
}
