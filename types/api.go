package types

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// An API is what one kube-apiserver serves, given its release, gates and
// runtime config. It is immutable. The zero API is the newest release as shipped.
type API struct {
	gates  featuregates.Set
	config runtimeConfig
}

// NewAPI returns the API of a server. The keys of runtimeConfig are those of
// --runtime-config: "api/all", "api/ga", "api/beta", "api/alpha",
// "group/version" and "group/version/resource". The narrowest one that fits a
// resource decides. A key that names nothing is an error.
func NewAPI(gates featuregates.Set, runtimeConfig map[string]bool) (API, error) {
	config, err := newRuntimeConfig(gates.Release(), runtimeConfig)
	if err != nil {
		return API{}, err
	}
	return API{gates: gates, config: config}, nil
}

// Resource returns a version of a kind if the server serves it, and otherwise
// a [*NotServedError] that says why not.
func (a API) Resource(gvk schema.GroupVersionKind) (Resource, error) {
	row, release := resourceRowByKind()[gvk], a.gates.Release()
	switch {
	case row == nil:
		return Resource{}, a.unlisted(gvk)
	case !row.in.Has(release):
		return Resource{}, a.otherRelease(row)
	case !a.serves(row):
		return Resource{}, a.disabled(row)
	}
	return Resource{row, release}, nil
}

// Subresource returns nil if the server serves a subresource, such as
// "status", of a version of a kind, and otherwise a [*NotServedError].
func (a API) Subresource(gvk schema.GroupVersionKind, name string) error {
	resource, err := a.Resource(gvk)
	if err != nil {
		return err
	}
	for i := range resource.row.subresources {
		if sub := &resource.row.subresources[i]; sub.name == name {
			return a.checkSubresource(gvk, sub)
		}
	}
	return unknownSubresource(resource, name)
}

// Resources returns those of [Resources] that the server serves.
func (a API) Resources() []Resource {
	return slices.DeleteFunc(Resources(a.gates.Release()), func(r Resource) bool { return !a.serves(r.row) })
}

// serves is asked only about a resource that the release has.
func (a API) serves(row *resourceRow) bool {
	return a.config.enables(row, a.gates.Release()) && !row.gateIsOff(a.gates)
}
