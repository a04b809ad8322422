package registry

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// Builtin returns the registry of every kind that a supported release serves.
func Builtin() *Registry { return builtinRegistry() }

var builtinRegistry = sync.OnceValue(func() *Registry {
	// The Scale is served only as a subresource, so no release lists it.
	scale := newBuiltinKind(types.Scale().GroupVersionKind().GroupKind(), "", true)
	scale.AddVersion("v1").setGoType(goType{conversions: types.Scale(), copy: clone.AsSent})

	kinds, byName := []*Kind{scale}, map[schema.GroupKind]*Kind{}
	for _, release := range slices.Backward(featuregates.Releases()) {
		for _, resource := range types.Resources(release) {
			gvk := resource.GroupVersionKind()
			kind := byName[gvk.GroupKind()]
			if kind == nil {
				kind = newBuiltinKind(gvk.GroupKind(), resource.GroupVersionResource().Resource, resource.Namespaced())
				kinds, byName[kind.GroupKind] = append(kinds, kind), kind
			}
			if !slices.ContainsFunc(kind.Versions, func(v *Version) bool { return v.GVK == gvk }) {
				addBuiltinVersion(kind, gvk.Version)
			}
		}
	}
	return new(Registry).With(kinds...)
})

func newBuiltinKind(name schema.GroupKind, plural string, namespaced bool) *Kind {
	further := furtherNames[schema.GroupResource{Group: name.Group, Resource: plural}.String()]
	return &Kind{
		ShortNames: further.short, Categories: further.categories,
		GroupKind: name, StoredAs: name, Namespaced: namespaced,
		Plural: plural, Singular: strings.ToLower(name.Kind), ListKind: name.Kind + "List",
		Serves: func(api types.API, version, subresource string) (string, error) {
			gvk := name.WithVersion(version)
			resource, err := api.Resource(gvk)
			if err == nil && subresource != "" {
				err = api.Subresource(gvk, subresource)
			}
			if err != nil {
				return "", notServed(gvk, err)
			}
			return resource.Deprecation(), nil
		},
	}
}

func addBuiltinVersion(kind *Kind, name string) *Version {
	v := kind.AddVersion(name)
	v.Policy = policyOf(v.Resource())
	v.SelectableFields, v.fieldAliases = selectableFields[v.Resource().GroupResource().String()], builtinFieldAliases
	if t := types.KindNamed(v.GVK); t != nil {
		kind.StoredAs = t.Hub().GroupVersionKind().GroupKind()
		if v.Strategy = builtin.For(t.New()); v.Strategy == nil {
			v.Strategy, v.ViaHub = builtin.For(t.Hub().New()), true
		}
		v.setGoType(goType{conversions: t, copy: clone.AsSent})
	}
	return v
}

// Implement returns a built-in kind whose Go type T and rules come from a library
// that is too large for every program to link, as CustomResourceDefinition's do.
// The kind has one version, is stored as JSON, and its strategy has its defaults.
func Implement[T any](resource schema.GroupVersionResource, s *strategy.Strategy[T]) *Kind {
	kind := newBuiltinKind(schema.GroupKind{Group: resource.Group, Kind: reflect.TypeFor[T]().Name()}, resource.Resource, s.Namespaced())
	v := addBuiltinVersion(kind, resource.Version)
	v.Strategy = s
	// The DeepCopy of a JSONSchemaProps leaves some of its fields shared.
	v.setGoType(goType{conversions: onlyVersion[T]{s}, copy: clone.Any[runtime.Object], storedAsJSON: true})
	return kind
}

// onlyVersion is the conversions of a kind that has one version.
type onlyVersion[T any] struct{ strategy *strategy.Strategy[T] }

func (o onlyVersion[T]) New() runtime.Object                     { return o.strategy.New() }
func (onlyVersion[T]) ToHub(obj runtime.Object) runtime.Object   { return obj }
func (onlyVersion[T]) FromHub(obj runtime.Object) runtime.Object { return obj }

func (o onlyVersion[T]) Default(env defaults.Env, obj runtime.Object) {
	o.strategy.Default(env, any(obj).(*T))
}
