package crdtest_test

import (
	"fmt"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/crd/crdtest"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
)

type recorder struct {
	testing.TB
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestCheckStrategy(t *testing.T) {
	hubOnly := gadgets.Definition()
	hubOnly.Spokes, hubOnly.Strategy = nil, new(*hubOnly.Strategy)
	// The strategy has no rules for what the schema of an EnvVar requires, so neither side keeps any.
	hubOnly.Strategy.Canonicalize = func(g *gadgets.Gadget) { g.Spec.Env = nil }
	kind := registry.Define(hubOnly)
	cluster, err := kubevet.New(gadgets.Config("2.1"))
	if err != nil {
		t.Fatal(err)
	}
	type schema = apiextensionsv1.JSONSchemaProps
	edit := func(s *schema, name string, change func(*schema)) {
		field := s.Properties[name]
		change(&field)
		s.Properties[name] = field
	}
	const head = `{"apiVersion":"example.com/v2","kind":"Gadget","metadata":{"name":"example"}`
	for want, change := range map[string]func(top *schema){
		"": func(*schema) {},
		`"size":1}}` + "\nand the definition stores\n\t" + `{"apiVersion":"example.com/v2","kind":"Gadget","spec":{"size":2}}`: func(top *schema) {
			edit(new(top.Properties["spec"]), "size", func(s *schema) { s.Default = &apiextensionsv1.JSON{Raw: []byte("2")} })
		},
		`"memory":`: func(top *schema) { delete(top.Properties["spec"].Properties, "memory") },
		"the field spec.more, which the Go type lacks": func(top *schema) { top.Properties["spec"].Properties["more"] = schema{Type: "string"} },
		"the strategy accepts the create of\n\t" + head + `,"spec":{"size":10}}`: func(top *schema) {
			edit(new(top.Properties["spec"]), "size", func(s *schema) { s.Maximum = new(9.0) })
		},
		"and the strategy refuses it: Gadget.example.com \"example\" is invalid: spec.serial": func(top *schema) {
			edit(top, "spec", func(s *schema) { s.XValidations = nil })
		},
		"the definition accepts the status update of\n\t" + head + "}\nto\n\t" + head + `,"status":{"replicas":-`: func(top *schema) {
			edit(new(top.Properties["status"]), "replicas", func(s *schema) { s.Minimum = nil })
		},
	} {
		definition, err := crd.Generate(kind, crd.Options{Gates: cluster.Gates()})
		if err != nil {
			t.Fatal(err)
		}
		version := &definition.Spec.Versions[0]
		version.Subresources.Scale = nil
		delete(version.Schema.OpenAPIV3Schema.Properties["spec"].Properties, "env")
		change(version.Schema.OpenAPIV3Schema)
		r := &recorder{TB: t}
		if crdtest.CheckStrategy(r, kind, definition, cluster.Gates()); !strings.Contains(r.failures, want) || want == "" && r.failures != "" {
			t.Errorf("got %s\nwant %s", r.failures, want)
		}
	}
}

func TestCheckStrategyOfScopeAndNames(t *testing.T) {
	d := gadgets.Definition()
	d.Spokes, d.Strategy = nil, new(*d.Strategy)
	d.Strategy.Rules = nil
	kind := registry.Define(d)
	definition, err := crd.Generate(kind, crd.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for scope, want := range map[apiextensionsv1.ResourceScope]string{"Cluster": "has the scope Cluster", "Namespaced": `accepts the name "BAD name!"`} {
		definition.Spec.Scope = scope
		r := &recorder{TB: t}
		if crdtest.CheckStrategy(r, kind, definition, featuregates.Set{}); !strings.Contains(r.failures, want) {
			t.Errorf("got %s\nwant %s", r.failures, want)
		}
	}
}
