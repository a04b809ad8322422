package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/suggest"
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

// clustersFor returns, for each release, a cluster that knows an object's kind.
// If there is none, it says so in the entry.
func (c *Checker) clustersFor(e *load.Entry) []*kubevet.Cluster {
	kind := e.GroupVersionKind().GroupKind()
	if !isCustom(kind.Group) {
		return c.clusters
	}
	switch d := c.definitions()[kind]; {
	case d != nil:
		clusters, err := d.clusters()
		if err != nil {
			e.Note(report.Error, "check.brokenCRD", "kind", fmt.Sprintf("its CRD at %s cannot be used: %v", d.place, err))
		}
		return clusters
	case c.RequireCRDs:
		e.Note(report.Error, "check.noCRD", "kind", noCRD)
	default:
		if group := meantGroup(kind); group != "" {
			e.Note(report.Warning, "check.misspeltGroup", "apiVersion", fmt.Sprintf("is taken for a custom resource; did you mean the group %s?", group))
		} else if meant := c.meantKind(kind); meant != "" {
			e.Note(report.Warning, "check.misspeltKind", "kind", fmt.Sprintf("has no CRD; did you mean %s, which has one?", meant))
		}
		e.Status, e.Reason = report.Skipped, noCRD
	}
	return nil
}

// meantGroup returns the built-in group that has a kind and nearly its group's name.
func meantGroup(kind schema.GroupKind) string {
	var groups []string
	for group, kinds := range builtin() {
		if _, ok := kinds[kind.Kind]; ok {
			groups = append(groups, group)
		}
	}
	slices.Sort(groups)
	return suggest.Nearest(kind.Group, groups)
}

// meantKind returns the kind that has a CRD in the same group, and nearly the same name.
func (c *Checker) meantKind(kind schema.GroupKind) string {
	var kinds []string
	for defined := range c.definitions() {
		if defined.Group == kind.Group {
			kinds = append(kinds, defined.Kind)
		}
	}
	slices.Sort(kinds)
	return suggest.Nearest(kind.Kind, kinds)
}

// blameDefinition warns if a custom resource is refused by a CRD that no server would take.
func (c *Checker) blameDefinition(e *load.Entry) {
	kind := e.GroupVersionKind().GroupKind()
	if e.Status != report.Refused || !isCustom(kind.Group) {
		return
	}
	if d := c.definitions()[kind]; d.fault() != nil {
		e.Note(report.Warning, "check.brokenCRD", "kind", fmt.Sprintf("its CRD at %s is refused itself, for %s, so check that first", d.place, d.fault().Field))
	}
}

// namespaced reports whether objects of a kind belong to a namespace.
func (c *Checker) namespaced(kind schema.GroupKind) bool {
	if isCustom(kind.Group) {
		d := c.definitions()[kind]
		return d == nil || d.namespaced
	}
	namespaced, known := builtin()[kind.Group][kind.Kind]
	return namespaced || !known
}
