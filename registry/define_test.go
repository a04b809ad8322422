package registry_test

import (
	"encoding/json"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// A thing is a kind with any spec.
type thing[S any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec S `json:"spec"`
}

func (t *thing[S]) DeepCopyObject() runtime.Object { return clone.Any(t) }

func thingDefinition[S any]() registry.Definition[thing[S]] {
	return registry.Definition[thing[S]]{
		Resource: schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "things"}, Kind: "Thing", Strategy: &strategy.Strategy[thing[S]]{},
	}
}

func thingOf[S any]() registry.Kind { return registry.Define(thingDefinition[S]()) }

type loop map[string]loop

func TestMistakesAreNamed(t *testing.T) {
	type definition = registry.Definition[gadgets.Gadget]
	edited := func(edit func(*definition)) registry.Kind {
		d := gadgets.Definition()
		d.Strategy = new(*d.Strategy)
		edit(&d)
		return registry.Define(d)
	}
	spoke := func(s registry.Spoke) registry.Kind {
		return edited(func(d *definition) { d.Spokes = []registry.Spoke{s} })
	}
	column := func(c registry.Column) registry.Kind {
		return edited(func(d *definition) { d.Columns = []registry.Column{c} })
	}
	subresource := func(name string, s *strategy.Subresource[gadgets.Gadget]) registry.Kind {
		return edited(func(d *definition) {
			d.Strategy.Subresources = map[string]*strategy.Subresource[gadgets.Gadget]{name: s}
		})
	}
	status := func(fields map[string]spec.Schema) registry.Kind {
		return edited(func(d *definition) {
			hub := gadgets.Kind.Versions[0].Describe()
			d.OpenAPI = func(common.ReferenceCallback) map[string]common.OpenAPIDefinition {
				return map[string]common.OpenAPIDefinition{
					hub.Name: {Schema: *hub.Own[hub.Name]},
					strings.TrimSuffix(hub.Name, "Gadget") + "Status": {Schema: *new(spec.Schema).Typed("object", "").WithProperties(fields)},
				}
			}
		})
	}
	bare := runtime.NewScheme()
	bare.AddKnownTypes(schema.GroupVersion{Group: "example.com", Version: "v1"}, &gadgets.GadgetV1{})
	bare.AddKnownTypes(schema.GroupVersion{Group: "example.com", Version: "v2"}, &corev1.Pod{})
	for want, kind := range map[string]registry.Kind{
		"make it with registry.Define": {},
		`Resource.Group ""`:            edited(func(d *definition) { d.Resource.Group = "" }),
		`Resource.Resource "Gadgets"`:  edited(func(d *definition) { d.Resource.Resource = "Gadgets" }),
		`short name or category "G"`:   edited(func(d *definition) { d.ShortNames = []string{"G"} }),
		"no Strategy":                  edited(func(d *definition) { d.Strategy = nil }),
		"Status without a Copy":        edited(func(d *definition) { d.Strategy.Status = &strategy.Status[gadgets.Gadget]{} }),
		"Wanted of its strategy's Scale": edited(func(d *definition) {
			d.Strategy.Scale = func(*gadgets.Gadget) strategy.Replicas { return strategy.Replicas{} }
		}),
		"panics on an object":                edited(func(d *definition) { d.Strategy.Gates = func(validation.Cursor, *gadgets.Gadget) { panic("oops") } }),
		`selectable field "spec.parts.name"`: edited(func(d *definition) { d.SelectableFields = []string{"spec.parts.name"} }),
		"a kind Deployment.apps already":     edited(func(d *definition) { d.Resource.Group, d.Resource.Resource = "apps", "deployments" }),
		"zero Gate":                          edited(func(d *definition) { d.Gates = []featuregates.Gate{{}} }),
		"gates spec.color, which is no path": edited(func(d *definition) {
			d.Strategy.Gates = func(c validation.Cursor, g *gadgets.Gadget) {
				validation.Gated(c.Field("spec").Field("color"), gadgets.Colours, &g.Spec.Colour)
			}
		}),
		"has no definition of gadgets.Gadget": edited(func(d *definition) {
			d.OpenAPI = func(common.ReferenceCallback) map[string]common.OpenAPIDefinition { return nil }
		}),
		`subresource "a/b" is not valid`: subresource("a/b", &strategy.Subresource[gadgets.Gadget]{}),
		`subresource "go" is nil`:        subresource("go", nil),
		`"scale" cannot be among`:        subresource("scale", &strategy.Subresource[gadgets.Gadget]{}),
		`"status" cannot be among`:       subresource("status", &strategy.Subresource[gadgets.Gadget]{}),
		"has to point at a field": edited(func(d *definition) {
			d.Strategy.Scale = func(g *gadgets.Gadget) strategy.Replicas { return strategy.Replicas{Wanted: new(g.Spec.Replicas)} }
		}),
		"gadgets.Status.phase; run openapi-gen again": status(map[string]spec.Schema{"replicas": *spec.Int32Property()}),
		"Status.gone, which the Go type lacks":        status(map[string]spec.Schema{"gone": *spec.Int32Property()}),
		"Status.phase the type integer":               status(map[string]spec.Schema{"phase": *spec.Int32Property()}),
		"shows .spec.sise":                            column(registry.Column{Name: "A", Type: "string", JSONPath: ".spec.sise"}),
		`the Type "int"`:                              column(registry.Column{Name: "A", Type: "int", JSONPath: ".spec.size"}),
		`JSONPath ".spec["`:                           column(registry.Column{Name: "A", Type: "string", JSONPath: ".spec["}),
		"Spokes is empty":                             spoke(registry.Spoke{}),
		"version v2 twice":                            spoke(registry.ConvertibleSpoke[gadgets.GadgetV1]("v2")),
		"a Go type of its own":                        spoke(registry.ConvertibleSpoke[gadgets.Gadget]("v1")),
		"needs the methods ConvertTo":                 spoke(registry.ConvertibleSpoke[thing[int]]("v1")),
		"a conversion is nil":                         spoke(registry.SpokeOf[gadgets.GadgetV1, gadgets.Gadget]("v1", nil, nil)),
		"do not take the hub":                         spoke(registry.SpokeOf("v1", func(*gadgets.GadgetV1, *corev1.Pod) error { return nil }, func(*corev1.Pod, *gadgets.GadgetV1) error { return nil })),
		"its scheme is nil":                           spoke(registry.SchemeSpoke[gadgets.GadgetV1]("v1", nil)),
		"version v1 has no conversion":                spoke(registry.SchemeSpoke[gadgets.GadgetV1]("v1", bare)),
		"has to embed metav1.TypeMeta":                spoke(registry.ConvertibleSpoke[gadgets.Spec]("v1")),
		"has to embed metav1.ObjectMeta":              spoke(registry.ConvertibleSpoke[metav1.Status]("v1")),
		"DeepCopyObject returns another":              spoke(registry.ConvertibleSpoke[inheritsCopy]("v1")),
		"JSON cannot hold a func()":                   thingOf[func()](),
		"holds itself":                                thingOf[loop](),
		"the keys of a map are strings":               thingOf[map[int]string](),
		`its key "id" is no JSON field`: thingOf[struct {
			A []gadgets.Part `listType:"map" listMapKeys:"id"`
		}](),
		"go together": thingOf[struct {
			A []gadgets.Part `listType:"map"`
		}](),
		"is spelled listMapKeys": thingOf[struct {
			A []gadgets.Part `listType:"map" listMapKey:"name"`
		}](),
		"a set holds scalars": thingOf[struct {
			A []gadgets.Part `listType:"set"`
		}](),
		"the tag minimum is for the type": thingOf[struct {
			A string `minimum:"1"`
		}](),
		`its default "x" is no JSON`: thingOf[struct {
			A int `default:"x"`
		}](),
		"its pattern": thingOf[struct {
			A string `pattern:"("`
		}](),
	} {
		if _, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{kind}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
	if _, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{gadgets.Kind, gadgets.Kind}}); err == nil {
		t.Error("a kind is accepted twice")
	}
	for _, name := range []string{"gd", "gadget", "gadgets"} {
		other := thingDefinition[int]()
		other.ShortNames = []string{name}
		if _, err := registry.Builtin().Add(gadgets.Kind, registry.Define(other)); err == nil || !strings.Contains(err.Error(), name+`" is a name of Gadget`) {
			t.Errorf("the short name %s: %v", name, err)
		}
	}
}

type inheritsCopy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
}

func (*inheritsCopy) DeepCopyObject() runtime.Object { return &corev1.Pod{} }

// A scheme as conversion-gen leaves it converts through an internal version.
func TestSchemeSpoke(t *testing.T) {
	type (
		hub      = thing[struct{ Metres int }]
		spoke    = thing[struct{ Centimetres int }]
		internal = thing[struct{ Millimetres int }]
	)
	scheme, kind := runtime.NewScheme(), schema.GroupKind{Group: "example.com", Kind: "Thing"}
	scheme.AddKnownTypeWithName(kind.WithVersion("v1"), &hub{})
	scheme.AddKnownTypeWithName(kind.WithVersion("v0"), &spoke{})
	scheme.AddKnownTypeWithName(kind.WithVersion(runtime.APIVersionInternal), &internal{})
	scheme.AddTypeDefaultingFunc(&spoke{}, func(obj any) { defaults.Value(&obj.(*spoke).Spec.Centimetres, 200) })
	convert(scheme, func(in *spoke, out *internal) {
		out.ObjectMeta, out.Spec.Millimetres = in.ObjectMeta, in.Spec.Centimetres*10
	})
	convert(scheme, func(in *internal, out *spoke) {
		out.ObjectMeta, out.Spec.Centimetres = in.ObjectMeta, in.Spec.Millimetres/10
	})
	convert(scheme, func(in *hub, out *internal) {
		out.ObjectMeta, out.Spec.Millimetres = in.ObjectMeta, in.Spec.Metres*1000
	})
	convert(scheme, func(in *internal, out *hub) {
		out.ObjectMeta, out.Spec.Metres = in.ObjectMeta, in.Spec.Millimetres/1000
	})

	d := thingDefinition[struct{ Metres int }]()
	d.Spokes = []registry.Spoke{registry.SchemeSpoke[spoke]("v0", scheme)}
	defined := registry.Define(d)
	// Adding the kind to the very scheme that converts it must not send them round in a circle.
	if err := defined.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	cluster, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{defined}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := cluster.Convert(&spoke{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, "example.com/v1")
	if converted, ok := result.Object.(*hub); err != nil || !ok || converted.Spec.Metres != 2 || converted.Name != "a" {
		t.Errorf("got %+v, %v", result.Object, err)
	}
}

func convert[A, B any](scheme *runtime.Scheme, fill func(*A, *B)) {
	_ = scheme.AddConversionFunc(new(A), new(B), func(in, out any, _ conversion.Scope) error { // both are pointers
		fill(in.(*A), out.(*B))
		return nil
	})
}

func TestSizeBoundHolds(t *testing.T) {
	for seed := range int64(200) {
		obj := &thing[struct {
			Gadget gadgets.Spec
			Pod    *corev1.PodSpec
			Sizes  map[string][]float64
		}]{}
		fuzz.NewFiller(seed).Fuzz(obj)
		if text, err := json.Marshal(obj); err != nil || len(text) > decode.JSONSizeAtMost(obj) {
			t.Fatalf("seed %d: %d bytes, and the bound is %d (%v)", seed, len(text), decode.JSONSizeAtMost(obj), err)
		}
	}
}
