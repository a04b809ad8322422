package crd_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
)

var widgetKind = schema.GroupKind{Group: "example.com", Kind: "Widget"}

// edited returns the definition of widgets with pairs of texts replaced.
func edited(pairs ...string) runtime.Object {
	return object(strings.NewReplacer(pairs...).Replace(widgets))
}

func widget(spec string) runtime.Object {
	return object("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: " + spec + "}")
}

func clusterWith(definitions ...runtime.Object) *kubevet.Cluster {
	return must(kubevet.New(kubevet.Config{Extension: must(crd.New(definitions...))}))
}

func TestSetsAreIndependent(t *testing.T) {
	first := must(crd.New(object(widgets)))
	second := must(first.With(edited("default: 1", "default: 5"), edited("idget", "heel")))
	third := second.Without("widgets.example.com")

	cluster := must(kubevet.New(kubevet.Config{}))
	if _, err := cluster.WithExtension(first).Create(widget("{max: 3}")); err != nil {
		t.Errorf("the first set has changed: %v", err)
	}
	if _, err := cluster.WithExtension(second).Create(widget("{max: 3}")); ruleOf(err) != "customResource.rule" {
		t.Errorf("the definition was not replaced: %v", err)
	}
	for _, without := range []*kubevet.Cluster{cluster, cluster.WithExtension(third), cluster.WithExtension((*crd.Set)(nil))} {
		if _, err := without.Create(widget("{}")); !kubevet.IsUnknownKind(err) {
			t.Errorf("with no definition: got %v", err)
		}
	}
	if got, want := second.Kinds(), []schema.GroupKind{{Group: "example.com", Kind: "Wheel"}, widgetKind}; !slices.Equal(got, want) {
		t.Errorf("Kinds() = %v, want %v", got, want)
	}
	first.Definition(widgetKind).Spec.Names.ListKind = "Changed"
	if got := first.Definition(widgetKind).Spec.Names.ListKind; got != "WidgetList" || third.Definition(widgetKind) != nil {
		t.Errorf("Definition returns no defaulted copy: listKind %q", got)
	}
}

func TestUnusableDefinitions(t *testing.T) {
	for want, definitions := range map[string][]runtime.Object{
		"is not a CustomResourceDefinition": {widget("{}")},
		"not a CustomResourceDefinition":    {nil},
		"object 2 of 2":                     {object(widgets), widget("{}")},
		"needs metadata.name":               {&apiextensionsv1.CustomResourceDefinition{}},
		"spec.versions[0].served":           {edited("served: true", "served: 1")},
		"both define Widget.example.com":    {object(widgets), edited("widgets", "others")},
	} {
		if _, err := crd.New(definitions...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestConcurrentFirstUse(t *testing.T) {
	set := must(crd.New(object(widgets)))
	var group sync.WaitGroup
	for _, release := range []string{"1.31", "1.34", "1.37", "1.37"} {
		group.Go(func() {
			cluster := must(kubevet.New(kubevet.Config{Release: release, Extension: set}))
			if _, err := cluster.Create(widget("{max: 0}"), kubevet.FieldManager("test")); ruleOf(err) != "customResource.rule" {
				t.Errorf("%s: got %v", release, err)
			}
		})
	}
	group.Wait()
}
