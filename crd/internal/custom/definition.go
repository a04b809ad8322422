// Package custom answers for the resources that a CustomResourceDefinition defines.
package custom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/managedfields"
	kubeversion "k8s.io/apimachinery/pkg/version"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/extension"
)

// A Definition is a CustomResourceDefinition, and all that has been compiled
// from it so far. It is safe for concurrent use.
type Definition struct {
	source     *v1.CustomResourceDefinition
	versions   []*version
	storage    *version // nil in an invalid definition
	mergeTypes func() (managedfields.TypeConverter, error)
}

// Define takes over a definition that has its defaults, and compiles nothing yet.
func Define(source *v1.CustomResourceDefinition) *Definition {
	d := &Definition{source: source}
	for i := range source.Spec.Versions {
		v := newVersion(d, &source.Spec.Versions[i])
		d.versions = append(d.versions, v)
		if v.source.Storage {
			d.storage = cmp.Or(d.storage, v)
		}
	}
	d.mergeTypes = sync.OnceValues(d.buildMergeTypes)
	return d
}

// Source returns the CustomResourceDefinition, which must not be changed.
func (d *Definition) Source() *v1.CustomResourceDefinition { return d.source }

// Kind returns a served version that has the subresource, which may be empty.
func (d *Definition) Kind(gates featuregates.Set, name, subresource string) (extension.Kind, error) {
	v := d.version(name)
	if v == nil || !v.source.Served {
		return nil, d.notServed("customResource.version", name, "does not serve version %q; %s", name, d.servedVersions())
	}
	if _, err := v.compiled(); err != nil {
		return nil, d.notServed("customResource.brokenDefinition", name, "has a schema for %s that no server would accept: %v", name, err)
	}
	if !v.has(subresource) {
		return nil, d.notServed("request.subresource", name, "gives version %s no subresource %q", name, subresource)
	}
	return kind{v, gates}, nil
}

func (d *Definition) notServed(rule, version, format string, args ...any) error {
	return &extension.NotServedError{
		Rule: rule, Field: "apiVersion", Value: d.source.Spec.Group + "/" + version,
		Message: "CustomResourceDefinition " + d.source.Name + " " + fmt.Sprintf(format, args...),
	}
}

func (d *Definition) version(name string) *version {
	if i := slices.IndexFunc(d.versions, func(v *version) bool { return v.source.Name == name }); i >= 0 {
		return d.versions[i]
	}
	return nil
}

func (d *Definition) servedVersions() string {
	var names []string
	for _, v := range d.versions {
		if v.source.Served {
			names = append(names, v.source.Name)
		}
	}
	return "it serves " + cmp.Or(strings.Join(names, ", "), "none")
}

// successor returns the most stable version that is served and not deprecated,
// or v itself if none is better.
func (d *Definition) successor(v *version) *version {
	for _, other := range d.versions {
		if other.source.Served && !other.source.Deprecated && kubeversion.CompareKubeAwareVersionStrings(other.source.Name, v.source.Name) > 0 {
			v = other
		}
	}
	return v
}

// needsWebhook reports whether versions differ by more than their apiVersion.
func (d *Definition) needsWebhook() bool {
	return d.source.Spec.Conversion.Strategy == v1.WebhookConverter
}
