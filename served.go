package kubevet

import (
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/extension"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
)

// A route leads from the version of a request to the strategy that answers it.
type route struct {
	version    *types.Kind    // of a built-in kind
	extended   extension.Kind // of any other
	gvk        schema.GroupVersionKind
	apiVersion string
	strategy   strategy.Kind
	viaHub     bool // the strategy is the hub's, not the version's own
}

func (r route) toStrategy(obj runtime.Object) runtime.Object {
	if r.viaHub {
		return r.version.ToHub(obj)
	}
	return obj
}

func (r route) fromStrategy(obj runtime.Object) runtime.Object {
	if r.viaHub {
		return r.version.FromHub(obj)
	}
	return obj
}

func versionOf(obj runtime.Object) *types.Kind {
	if _, ok := obj.(runtime.Unstructured); ok {
		return types.KindNamed(obj.GetObjectKind().GroupVersionKind())
	}
	return types.KindOf(obj)
}

// routes holds the way to a strategy for each version that has one.
var routes = sync.OnceValue(func() map[*types.Kind]route {
	routes := map[*types.Kind]route{}
	for _, version := range types.Kinds() {
		r := route{version: version, gvk: version.GroupVersionKind(), apiVersion: version.GroupVersionKind().GroupVersion().String()}
		if r.strategy = builtin.For(version.New()); r.strategy == nil {
			r.strategy, r.viaHub = builtin.For(version.Hub().New()), true
		}
		if r.strategy != nil {
			routes[version] = r
		}
	}
	return routes
})

// route finds the strategy for obj if the cluster serves its version and the
// subresource, which may be empty. It warns of a deprecated version.
func (c *Cluster) route(obj runtime.Object, subresource string, result *Result) (route, error) {
	version := versionOf(obj)
	if version == nil && c.extension != nil {
		if r, err := c.routeToExtension(obj, subresource, result); r.extended != nil || err != nil {
			return r, err
		}
	}
	gvk, err := nameOf(obj, version)
	if err != nil {
		return route{}, err
	}
	resource, err := c.api.Resource(gvk)
	if err == nil && subresource != "" {
		err = c.api.Subresource(gvk, subresource)
	}
	if err != nil {
		return route{}, notServed(gvk, err)
	}
	r, ok := routes()[version]
	if !ok {
		if known := types.KindNamed(gvk); version == nil && known != nil {
			return route{}, fmt.Errorf("kubevet: a %s has to be a %T or unstructured, and this is a %T", gvk.Kind, known.New(), obj)
		}
		return route{}, notSupported(resource)
	}
	warnIfDeprecated(resource, result)
	return r, nil
}

func warnIfDeprecated(resource types.Resource, result *Result) {
	if message := resource.Deprecation(); message != "" {
		result.Warnings = append(result.Warnings, Warning{Rule: "request.deprecatedVersion", Message: message})
	}
}
