package crd_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

var loopback = &apiextensionsv1.WebhookClientConfig{URL: new("https://127.0.0.1:9")}

func gadgetDefinition(componentVersion string) *apiextensionsv1.CustomResourceDefinition {
	return must(crd.Generate(gadgets.Kind, crd.Options{Gates: must(kubevet.New(gadgets.Config(componentVersion))).Gates(), Webhook: loopback}))
}

func TestGenerate(t *testing.T) {
	standard, experimental := gadgetDefinition("2.0"), gadgetDefinition("2.1")
	for text, want := range map[string][2]bool{
		`"colour"`: {false, true}, `"paint"`: {false, true}, `"jsonPath":".spec.colour"`: {false, true},
		`"scale":{"specReplicasPath":".spec.replicas","statusReplicasPath":".status.replicas"}`: {true, true},
		`"selectableFields":[{"jsonPath":".spec.size"}]`:                                        {true, true},
		`"x-kubernetes-list-map-keys":["name"]`:                                                 {true, true},
		`"message":"13 is unlucky"`:                                                             {true, true},
		`"default":""`:                                                                          {false, false},
	} {
		for i, definition := range []runtime.Object{standard, experimental} {
			if strings.Contains(string(must(json.Marshal(definition))), text) != want[i] {
				t.Errorf("channel %d has %s is not %t", i, text, want[i])
			}
		}
	}
	if _, err := crd.Generate(gadgets.Kind, crd.Options{}); err == nil || !strings.Contains(err.Error(), "need a Webhook") {
		t.Errorf("two versions that differ, and no webhook: %v", err)
	}
	if _, err := crd.Generate(*registry.Builtin().ByGoType(&corev1.Pod{}).Kind, crd.Options{}); err == nil {
		t.Error("a definition of Pod")
	}
}

// An Assembly has the types that are hard to put into a structural schema.
type Assembly struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Template   *corev1.PodTemplateSpec       `json:"template,omitempty"`
		Claim      *corev1.PersistentVolumeClaim `json:"claim,omitempty"`
		Service    *corev1.ServiceSpec           `json:"service,omitempty"`
		Conditions []metav1.Condition            `json:"conditions,omitempty" listType:"map" listMapKeys:"type"`
		Raw        *runtime.RawExtension         `json:"raw,omitempty"`
		JSON       *apiextensionsv1.JSON         `json:"json,omitempty"`
		Any        map[string]any                `json:"any,omitempty"`
		Every      *metav1.Duration              `json:"every,omitempty" default:"5m"`
		At         *time.Time                    `json:"at,omitempty"`
		Ports      map[string]intstr.IntOrString `json:"ports,omitempty"`
		Tags       []string                      `json:"tags,omitempty" listType:"set" pattern:"^[a-z]+$" maxItems:"3"`
		Tree       *Tree                         `json:"tree,omitempty"`
		Ratio      float32                       `json:"ratio,omitempty"`
	} `json:"spec"`
}

type Tree struct {
	corev1.LocalObjectReference `json:",inline"`
	Children                    []Tree `json:"children,omitempty"`
}

func (a *Assembly) DeepCopyObject() runtime.Object { return clone.Any(a) }

func TestGenerateLosesNoField(t *testing.T) {
	resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "assemblies"}
	kind := registry.Define(registry.Definition[Assembly]{Resource: resource, Strategy: &strategy.Strategy[Assembly]{}})
	for _, release := range []featuregates.Release{featuregates.Oldest, featuregates.Newest} {
		must(crd.Generate(kind, crd.Options{Gates: must(featuregates.New(release, nil))}))
	}
	custom, g := clusterWith(must(crd.Generate(kind, crd.Options{}))), fuzz.NewGenerator(must(kubevet.New(kubevet.Config{Kinds: []registry.Kind{kind}})), 1)
	for range 40 {
		obj := must(fuzz.Valid[Assembly](g))
		obj.SetGroupVersionKind(kind.Versions[0].GVK)
		if result, _ := custom.Create(obj); slices.ContainsFunc(result.Warnings, func(w kubevet.Warning) bool { return w.Rule == "decode.unknownField" }) {
			t.Fatal(result.Warnings)
		}
	}
}

func TestGenerateLimitsConditions(t *testing.T) {
	resource := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "assemblies"}
	cluster := clusterWith(must(crd.Generate(registry.Define(registry.Definition[Assembly]{Resource: resource, Strategy: &strategy.Strategy[Assembly]{}}), crd.Options{})))
	for fields, want := range map[string]string{
		"type: example.com/Ready, status: 'True', reason: Up":             "<nil>",
		"type: a b, status: 'True', reason: Up":                           "conditions[0].type",
		"type: Ready, status: Maybe, reason: Up":                          "conditions[0].status",
		"type: Ready, status: 'True', reason: a b":                        "conditions[0].reason",
		"type: Ready, status: 'True', reason: Up, observedGeneration: -1": "conditions[0].observedGeneration",
	} {
		_, err := cluster.Create(object("{apiVersion: example.com/v1, kind: Assembly, metadata: {name: a}, spec: {conditions: [{message: '', lastTransitionTime: '2020-01-01T00:00:00Z', " + fields + "}]}}"))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", fields, err, want)
		}
	}
}

func TestGenerateWithoutAnImmutableField(t *testing.T) {
	d := gadgets.Definition()
	d.Spokes, d.Strategy = nil, new(*d.Strategy)
	d.Strategy.Gates = func(c validation.Cursor, g *gadgets.Gadget) {
		validation.Gated(c.Field("spec").Field("serial"), gadgets.Colours, &g.Spec.Serial)
	}
	kind := registry.Define(d)
	for _, test := range []struct {
		version string
		rules   int
	}{{"2.0", 1}, {"2.1", 2}} {
		definition := must(crd.Generate(kind, crd.Options{Gates: must(kubevet.New(gadgets.Config(test.version))).Gates()}))
		if rules := definition.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].XValidations; len(rules) != test.rules {
			t.Errorf("%s has the rules %v", test.version, rules)
		}
	}
}

func TestWithScheme(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := gadgets.Kind.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	definitions := must(crd.New(gadgetDefinition("2.1")))
	cluster := must(kubevet.New(kubevet.Config{Extension: definitions.WithScheme(scheme)}))

	sent := &gadgets.Gadget{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: gadgets.Spec{Colour: "red", Serial: "x"}}
	stored := must(cluster.Create(sent)).Object.(*gadgets.Gadget)
	converted := must(cluster.Convert(stored, "example.com/v1"))
	older := converted.Object.(*gadgets.GadgetV1)
	if older.Spec.Look.Paint != "red" || older.Spec.Size != 1 || len(converted.Warnings) != 1 || converted.Warnings[0].Field != "spec.serial" ||
		!strings.HasSuffix(converted.Warnings[0].Message, "example.com/v1 cannot hold it") {
		t.Errorf("converted to %+v, with %v", older, converted.Warnings)
	}
	if !must(cluster.WouldChange(&gadgets.GadgetV1{ObjectMeta: sent.ObjectMeta}, stored)) || must(cluster.WouldChange(sent, stored)) {
		t.Error("WouldChange is wrong")
	}
	untyped := object("{apiVersion: example.com/v1, kind: Gadget, metadata: {name: a}}")
	if _, ok := must(cluster.Update(untyped, stored, kubevet.TypedResult())).Object.(*gadgets.GadgetV1); !ok {
		t.Error("TypedResult gives no Go type")
	}

	// Without the scheme only the webhook could convert, and only the caller's object has a type.
	bare := cluster.WithExtension(definitions)
	sent.SetGroupVersionKind(stored.GroupVersionKind())
	if _, err := bare.Convert(sent, "example.com/v1"); ruleOf(err) != "request.notSupported" {
		t.Errorf("without a scheme: %v", err)
	}
	if got := must(bare.Create(sent, kubevet.TypedResult())).Object.(*gadgets.Gadget); got.Spec.Size != 1 {
		t.Errorf("got %+v", got)
	}
}
