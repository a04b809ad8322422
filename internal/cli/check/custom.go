package check

import (
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/types"
)

// noCRD is why a custom resource is skipped.
const noCRD = "no CRD among the inputs; name it with --crds"

// builtin says, by group and kind, whether a built-in kind is namespaced.
var builtin = sync.OnceValue(func() map[string]map[string]bool {
	groups := map[string]map[string]bool{}
	for _, release := range featuregates.Releases() {
		for _, resource := range types.Resources(release) {
			gvk := resource.GroupVersionKind()
			if groups[gvk.Group] == nil {
				groups[gvk.Group] = map[string]bool{}
			}
			groups[gvk.Group][gvk.Kind] = resource.Namespaced()
		}
	}
	return groups
})

// isCustom reports whether only a CRD could define a group. A CRD's has a dot.
func isCustom(group string) bool { return strings.Contains(group, ".") && builtin()[group] == nil }

// clusterFor returns the cluster that knows an object's kind. If there is none,
// it says so in the entry.
func (c *Checker) clusterFor(t *target, e *load.Entry) *kubevet.Cluster {
	switch {
	case !isCustom(e.GroupVersionKind().Group):
		return t.cluster
	case c.RequireCRDs:
		e.Note(report.Error, "check.noCRD", "kind", noCRD)
	default:
		e.Status, e.Reason = report.Skipped, noCRD
	}
	return nil
}

// namespaced reports whether objects of a kind belong to a namespace.
func (c *Checker) namespaced(gvk schema.GroupVersionKind) bool {
	namespaced, known := builtin()[gvk.Group][gvk.Kind]
	return namespaced || !known
}
