package widgets_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/crd/crdtest"
	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/openapi"
	"github.com/kubevet/kubevet/registry"
)

// These are the steps of docs/own-kinds.md.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var config = kubevet.Config{
	Kinds:            []registry.Kind{widgets.Kind},
	ComponentVersion: "1.1",
	FeatureGates:     map[string]bool{"WidgetColours": true},
}
var cluster = must(kubevet.New(config))

func Example_fake() {
	scheme := runtime.NewScheme()
	utilruntime.Must(widgets.Kind.AddToScheme(scheme))
	c := must(ctrlfake.Build(config, fake.NewClientBuilder().WithScheme(scheme)))

	ctx, meta := context.Background(), metav1.ObjectMeta{Name: "knob", Namespace: "default"}
	knob := &widgets.Widget{ObjectMeta: meta, Spec: widgets.WidgetSpec{Colour: "red", Material: "oak"}}
	fmt.Println(c.Create(ctx, knob), knob.Spec.Size)

	older := &widgets.WidgetV1alpha1{}
	fmt.Println(c.Get(ctx, client.ObjectKeyFromObject(knob), older), older.Spec.Paint)
	older.Spec.Material = "brass"
	fmt.Println(c.Update(ctx, older))
	// Output:
	// <nil> 1
	// <nil> red
	// Widget.widgets.example.com "knob" is invalid: spec.material: Invalid value: "brass": field is immutable; it was "oak"
}

func definitionFor(gates featuregates.Set) *apiextensionsv1.CustomResourceDefinition {
	webhook := &apiextensionsv1.WebhookClientConfig{Service: &apiextensionsv1.ServiceReference{Namespace: "widgets", Name: "convert"}}
	return must(crd.Generate(widgets.Kind, crd.Options{Gates: gates, Webhook: webhook}))
}

func Example_channels() {
	standard := must(kubevet.New(kubevet.Config{Kinds: config.Kinds, ComponentVersion: "1.1"}))
	for _, gates := range []featuregates.Set{standard.Gates(), cluster.Gates()} {
		for _, version := range definitionFor(gates).Spec.Versions {
			fmt.Println(version.Name, slices.Sorted(maps.Keys(version.Schema.OpenAPIV3Schema.Properties["spec"].Properties)))
		}
	}
	// Output:
	// v1 [material parts replicas size]
	// v1alpha1 [material parts size]
	// v1 [colour material parts replicas size]
	// v1alpha1 [material paint parts size]
}

func TestDefinition(t *testing.T) {
	crdtest.CheckStrategy(t, widgets.Kind, definitionFor(cluster.Gates()), cluster.Gates())
}

func Example_openAPI() {
	spec := must(openapi.New(openapi.Config{Gates: cluster.Gates(), Kinds: config.Kinds}))
	document := must(spec.V3(widgets.GroupVersion))

	colour := document.Components.Schemas["com.github.kubevet.kubevet.examples.widgets.WidgetSpec"].Properties["colour"]
	fmt.Println(string(must(colour.MarshalJSON())))
	// Output: {"type":"string","enum":["blue","green","red"],"x-kubevet-feature-gates":["WidgetColours"]}
}

func FuzzUpdates(f *testing.F) {
	f.Add([]byte("a seed"))
	f.Fuzz(func(t *testing.T, data []byte) {
		g := fuzz.NewGeneratorFromBytes(cluster, data)
		stored := must(cluster.Create(must(fuzz.Valid[widgets.Widget](g)))).Object
		if _, err := cluster.Convert(must(g.ValidUpdate(stored)), "widgets.example.com/v1alpha1"); err != nil {
			t.Error(err)
		}
	})
}

func TestScheme(t *testing.T) {
	fuzz.CheckScheme(t, newScheme(t), fuzz.Hubs(widgets.GroupVersion.WithKind("Widget")), fuzz.Loses(widgets.Kind.Versions[1].GVK, "spec.replicas"))
}

// The page promises that its steps after the type and its rules take under 40 lines of code.
func TestTheGlueIsShort(t *testing.T) {
	_, steps, _ := strings.Cut(string(must(os.ReadFile("../../docs/own-kinds.md"))), "## Define the kind")
	steps, _, _ = strings.Cut(steps, "## Reference")
	lines := 0
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(steps, -1) {
		lines += strings.Count(block[1], "\n")
	}
	if lines < 20 || lines >= 40 {
		t.Errorf("the steps have %d lines", lines)
	}
}
