package kubevet

import (
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
)

// A route leads from the version of a request to the strategy that answers it.
type route struct {
	version    *types.Kind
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

func (c *Cluster) route(obj runtime.Object, _ *Result) (route, error) {
	r := route{version: versionOf(obj)}
	if r.version != nil {
		r.apiVersion = r.version.GroupVersionKind().GroupVersion().String()
		if r.strategy = builtin.For(r.version.New()); r.strategy == nil {
			r.strategy, r.viaHub = builtin.For(r.version.Hub().New()), true
		}
	}
	if r.strategy == nil {
		gvk := obj.GetObjectKind().GroupVersionKind()
		return r, refusal(http.StatusNotFound, metav1.StatusReasonNotFound, "request.unknownKind", "kind", gvk.Kind, "%s is not a known kind", gvk)
	}
	return r, nil
}
