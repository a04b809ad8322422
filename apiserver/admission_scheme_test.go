package apiserver_test

import (
	"cmp"
	"context"
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/registry/rest"
	genericapiserver "k8s.io/apiserver/pkg/server"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

// A Rod has an internal version and two others, and only the server's scheme knows it.
type (
	Rod struct {
		metav1.TypeMeta
		metav1.ObjectMeta
		Millimetres int64
		Colour      string
	}
	RodV1 struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Centimetres       int64  `json:"centimetres"`
		Colour            string `json:"colour,omitempty"`
	}
	RodV2 struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Metres            int64  `json:"metres"`
		Colour            string `json:"colour,omitempty"`
	}
)

func (r *Rod) DeepCopyObject() runtime.Object {
	return &Rod{r.TypeMeta, *r.DeepCopy(), r.Millimetres, r.Colour}
}
func (r *RodV1) DeepCopyObject() runtime.Object {
	return &RodV1{r.TypeMeta, *r.DeepCopy(), r.Centimetres, r.Colour}
}
func (r *RodV2) DeepCopyObject() runtime.Object {
	return &RodV2{r.TypeMeta, *r.DeepCopy(), r.Metres, r.Colour}
}

func converts[A, B any](scheme *runtime.Scheme, convert func(*A) B) {
	utilruntime.Must(scheme.AddConversionFunc(new(A), new(B), func(from, to any, _ conversion.Scope) error {
		*to.(*B) = convert(from.(*A))
		return nil
	}))
}

func installRods(config *genericapiserver.Config, install func() *genericapiserver.GenericAPIServer) {
	scheme, name := runtime.NewScheme(), schema.GroupKind{Group: "example.com", Kind: "Rod"}
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	for version, obj := range map[string]runtime.Object{runtime.APIVersionInternal: &Rod{}, "v1": &RodV1{}, "v2": &RodV2{}} {
		scheme.AddKnownTypeWithName(name.WithVersion(version), obj)
		scheme.AddKnownTypeWithName(name.WithVersion(version).GroupVersion().WithKind("RodList"), &registry.List[Rod]{})
		if version != runtime.APIVersionInternal {
			metav1.AddToGroupVersion(scheme, name.WithVersion(version).GroupVersion())
		}
	}
	converts(scheme, func(r *RodV1) Rod {
		return Rod{ObjectMeta: r.ObjectMeta, Millimetres: r.Centimetres * 10, Colour: r.Colour}
	})
	converts(scheme, func(r *RodV2) Rod {
		return Rod{ObjectMeta: r.ObjectMeta, Millimetres: r.Metres * 1000, Colour: r.Colour}
	})
	converts(scheme, func(r *Rod) RodV1 {
		return RodV1{ObjectMeta: r.ObjectMeta, Centimetres: r.Millimetres / 10, Colour: r.Colour}
	})
	converts(scheme, func(r *Rod) RodV2 {
		return RodV2{ObjectMeta: r.ObjectMeta, Metres: r.Millimetres / 1000, Colour: r.Colour}
	})
	scheme.AddTypeDefaultingFunc(&RodV2{}, func(obj any) { obj.(*RodV2).Colour = cmp.Or(obj.(*RodV2).Colour, "grey") })

	config.OpenAPIV3Config = genericapiserver.DefaultOpenAPIV3Config(func(common.ReferenceCallback) map[string]common.OpenAPIDefinition {
		return map[string]common.OpenAPIDefinition{util.GetCanonicalTypeName(&RodV1{}): {}, util.GetCanonicalTypeName(&RodV2{}): {}}
	}, apiserver.NewDefinitionNamer(scheme))
	rods := map[string]rest.Storage{"rods": must(must(apiserver.NewStrategy(scheme, &strategy.Strategy[Rod]{}, validation.Request{})).NewStore("rods", inMemory{}))}
	group := genericapiserver.NewDefaultAPIGroupInfo(name.Group, scheme, metav1.ParameterCodec, serializer.NewCodecFactory(scheme))
	group.PrioritizedVersions = []schema.GroupVersion{{Group: name.Group, Version: "v2"}, {Group: name.Group, Version: "v1"}}
	group.VersionedResourcesStorageMap = map[string]map[string]rest.Storage{"v1": rods, "v2": rods}
	utilruntime.Must(install().InstallAPIGroup(&group))
}

func TestKindThatOnlyTheSchemeKnows(t *testing.T) {
	stored, chain := patcher("example.com", "v2", `[{"op": "test", "path": "/metres", "value": 2}, {"op": "replace", "path": "/metres", "value": 3}, {"op": "remove", "path": "/colour"}]`)
	var validated string
	chain = chain.(plugins.Set).With(admission.Validating("Own", func(_ context.Context, r *admission.Attributes) error {
		validated = fmt.Sprint(r.Object.(*RodV1).Centimetres)
		return nil
	}))
	h := serve(t, apiserver.API{}, control(apiserver.API{}, chain, clusterWith(stored)), installRods)
	want(t, must(create(t, h, "{apiVersion: example.com/v1, kind: Rod, metadata: {name: a}, centimetres: 200, colour: red}")), "centimetres:300 colour:grey")
	want(t, validated, "300")
}
