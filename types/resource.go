package types

import (
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/releases"
)

// A Resource is one version of a kind, as one release can serve it. Get one
// from [Resources] or an [API].
type Resource struct {
	row     *resourceRow
	release featuregates.Release
}

// A resourceRow is a line of the generated table.
type resourceRow struct {
	gvk                schema.GroupVersionKind
	plural             string
	namespaced, stored bool
	availability
	byDefault    releases.Set // where it needs no runtime config
	subresources []subresourceRow
	deprecations []deprecationRow
}

type subresourceRow struct {
	name string
	availability
}

// availability says which releases can serve something, and which of those
// only do so under a gate.
type availability struct {
	in, gatedIn releases.Set
	gate        featuregates.Gate
}

func (a *availability) gateIsOff(gates featuregates.Set) bool {
	return a.gatedIn.Has(gates.Release()) && !gates.Enabled(a.gate)
}

type deprecationRow struct {
	in             releases.Set
	since, removal featuregates.Release // removal is 0 if none is announced
}

var resourceRowByKind = sync.OnceValue(func() map[schema.GroupVersionKind]*resourceRow {
	rows := make(map[schema.GroupVersionKind]*resourceRow, len(resourceRows))
	for i := range resourceRows {
		rows[resourceRows[i].gvk] = &resourceRows[i]
	}
	return rows
})

// Resources returns all that a release serves with every API and gate on,
// sorted by group, kind and version, the most stable version first.
func Resources(release featuregates.Release) []Resource {
	var all []Resource
	for i := range resourceRows {
		if row := &resourceRows[i]; row.in.Has(release) {
			all = append(all, Resource{row, release})
		}
	}
	return all
}

// GroupVersionKind returns the name of the kind and version.
func (r Resource) GroupVersionKind() schema.GroupVersionKind { return r.row.gvk }

// GroupVersionResource returns the version and the plural that stands in URLs.
func (r Resource) GroupVersionResource() schema.GroupVersionResource {
	return r.row.gvk.GroupVersion().WithResource(r.row.plural)
}

// Namespaced reports whether the objects belong to a namespace.
func (r Resource) Namespaced() bool { return r.row.namespaced }

// Stored reports whether the server keeps the objects. It does not keep a
// question such as a TokenReview, a Binding or a ComponentStatus.
func (r Resource) Stored() bool { return r.row.stored }

// EnabledByDefault reports whether the resource needs no runtime config.
func (r Resource) EnabledByDefault() bool { return r.row.byDefault.Has(r.release) }

// Gate returns the feature gate without which the resource is not served, if
// there is one.
func (r Resource) Gate() (featuregates.Gate, bool) {
	if !r.row.gatedIn.Has(r.release) {
		return featuregates.Gate{}, false
	}
	return r.row.gate, true
}

// Subresources returns the sorted names of the subresources, gated ones included.
func (r Resource) Subresources() []string {
	var names []string
	for _, sub := range r.row.subresources {
		if sub.in.Has(r.release) {
			names = append(names, sub.name)
		}
	}
	return names
}

// Deprecation returns a warning if the server sends one for every request in
// this version, and otherwise "".
func (r Resource) Deprecation() string {
	i := slices.IndexFunc(r.row.deprecations, func(d deprecationRow) bool { return d.in.Has(r.release) })
	if i < 0 {
		return ""
	}
	deprecation := r.row.deprecations[i]
	var text strings.Builder
	text.WriteString(nameOf(r.row.gvk) + " has been deprecated since " + deprecation.since.String())
	if deprecation.removal != 0 {
		text.WriteString(", and is due for removal in " + deprecation.removal.String())
	}
	if best := preferred(r.row.gvk.GroupKind(), r.release); best != nil && best != r.row {
		text.WriteString("; move to " + nameOf(best.gvk))
	}
	return text.String()
}

// nameOf spells a kind as a manifest does: "apps/v1 Deployment".
func nameOf(gvk schema.GroupVersionKind) string { return gvk.GroupVersion().String() + " " + gvk.Kind }
