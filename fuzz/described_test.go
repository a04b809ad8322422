package fuzz_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

var thingKind = schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Thing"}

// thingCluster has a definition whose resources need a spec of some schema.
func thingCluster(spec string) *kubevet.Cluster {
	definition := &unstructured.Unstructured{}
	generated(0, yaml.Unmarshal([]byte(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com}, spec: {
		group: example.com, scope: Namespaced, names: {kind: Thing, plural: things}, versions: [{name: v1, served: true, storage: true, subresources: {status: {}},
		schema: {openAPIV3Schema: {type: object, required: [spec], properties: {
			status: {type: object, properties: {ready: {type: integer, minimum: 3}}}, spec: {type: object, `+spec+`}}}}}]}}`), definition))
	cluster := generated(kubevet.New(kubevet.Config{Extension: generated(crd.New(definition))}))
	generated(cluster.Create(definition))
	return cluster
}

func TestCustomResourcesAreFound(t *testing.T) {
	const one = "required: [a], properties: {a: {%s}}"
	rule := func(rule string) string { return fmt.Sprintf("x-kubernetes-validations: [{rule: %q}]", rule) }
	for _, spec := range []string{
		fmt.Sprintf(one, `type: string, minLength: 30, pattern: '^arn:[0-9]{12}:(user|role)/[A-Z][a-z]+$'`),
		fmt.Sprintf(one, "type: string, format: ipv6"),
		fmt.Sprintf(one, "type: number, minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: true"),
		fmt.Sprintf(one, "type: integer, minimum: 1001, multipleOf: 7"),
		fmt.Sprintf(one, "x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[0-9]+Gi$'"),
		fmt.Sprintf(one, "type: array, minItems: 9, x-kubernetes-list-type: set, items: {type: string}"),
		fmt.Sprintf(one, "type: array, minItems: 20, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {type: object, required: [id], properties: {id: {type: integer}}}"),
		fmt.Sprintf(one, "type: array, minItems: 40, x-kubernetes-list-type: set, items: {type: string, pattern: '^[A-F]{2}[0-9]$'}"),
		fmt.Sprintf(one, "type: array, minItems: 40, x-kubernetes-list-type: set, items: {type: string, maxLength: 2}"),
		fmt.Sprintf(one, "type: array, minItems: 40, x-kubernetes-list-type: set, items: {type: integer, minimum: 3, maximum: 120, multipleOf: 3}"),
		fmt.Sprintf(one, "type: array, minItems: 30, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [id], items: {type: object, required: [id], properties: {id: {type: string, pattern: '^[A-F]{2}$'}}}"),
		fmt.Sprintf(one, "type: object, minProperties: 6, additionalProperties: {type: boolean}"),
		fmt.Sprintf(one, "type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true"),
		fmt.Sprintf(one, "type: string, maxLength: 99, "+rule("self.startsWith('oci://') && size(self) > 8")),
		fmt.Sprintf(one, "type: string, maxLength: 99, "+rule("isCIDR(self)")),
		fmt.Sprintf(one, "type: string, maxLength: 9, "+rule("duration(self) >= duration('1000h')")),
		fmt.Sprintf(one, "type: array, maxItems: 9, items: {type: string, maxLength: 9}, "+rule("size(self) == 3 && self.exists(x, x == 'main')")),
		fmt.Sprintf(one, "type: object, maxProperties: 5, additionalProperties: {type: integer}, "+rule("'total' in self")),
		"oneOf: [{required: [a, b]}, {required: [c]}], properties: {a: {type: string}, b: {type: string}, c: {type: string}}",
		"properties: {low: {type: integer}, high: {type: integer}, mode: {type: string}, again: {type: string}}, " +
			rule("self.low > 4000 && self.high > self.low - 4000 && self.mode == 'Fast'"),
		"required: [a, b], properties: {a: {type: string, pattern: '^x[0-9]{5}$'}, b: {type: string, maxLength: 9}}, " + rule("self.a == self.b"),
	} {
		cluster := thingCluster(spec)
		g := fuzz.NewGenerator(cluster, 1)
		for range 3 {
			if err := writeGenerated(cluster, g, thingKind); err != nil {
				t.Errorf("%s: %v", spec, err)
				break
			}
		}
	}

	_, err := fuzz.NewGenerator(thingCluster(fmt.Sprintf(one, "type: integer, x-kubernetes-validations: [{rule: self * self == 2, message: no root}]")), 1).Valid(thingKind)
	if err == nil || !strings.Contains(err.Error(), `the rule "self * self == 2" is in the way`) {
		t.Errorf("a rule that nothing passes: %v", err)
	}
}

// A Plain has no tags, so all that is known of its values is what its rules say.
type Plain struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Shape   string `json:"shape,omitempty"`
		Finish  string `json:"finish,omitempty"`
		Address string `json:"address,omitempty"`
		Year    int    `json:"year,omitempty"`
	} `json:"spec"`
}

func (p *Plain) DeepCopyObject() runtime.Object { return clone.Any(p) }

func TestOwnKindsAreFound(t *testing.T) {
	config := gadgets.Config("2.0")
	config.Kinds = append(config.Kinds, registry.Define(registry.Definition[Plain]{
		Resource: thingKind.GroupVersion().WithResource("plains"),
		Strategy: &strategy.Strategy[Plain]{Rules: func(c validation.Cursor, p *Plain) {
			c = c.Field("spec")
			validation.RequiredOneOf(c.Field("shape"), p.Spec.Shape, "Round", "Square")
			validation.OneOf(c.Field("finish"), p.Spec.Finish, "", "Matt")
			validation.CIDR(c.Field("address"), p.Spec.Address)
			validation.Between(c.Field("year"), p.Spec.Year, 1990, 2030)
		}},
	}))
	cluster := generated(kubevet.New(config))
	g := fuzz.NewGenerator(cluster, 1)
	seen := map[string]int{}
	const runs = 60
	for range runs {
		gadget := generated(fuzz.Valid[gadgets.Gadget](g))
		stored := generated(cluster.Create(gadget)).Object
		_, missErr := cluster.Create(generated(g.Mutate(gadget)))
		for name, holds := range map[string]bool{
			"parts": gadget.Spec.Parts != nil, "an env": gadget.Spec.Env != nil, "a finish": generated(fuzz.Valid[Plain](g)).Spec.Finish != "",
			"a refused near miss": missErr != nil, "an update": !reflect.DeepEqual(generated(g.ValidUpdate(stored)), stored),
			"a status": generated(g.ValidStatus(stored)).(*gadgets.Gadget).Status != gadgets.Status{},
		} {
			if seen[name] += 0; holds {
				seen[name]++
			}
		}
		if gadget.Spec.Colour != "" {
			t.Fatal("a field whose gate is off is set")
		}
		if err := writeGenerated(cluster, g, gadgets.Kind.Versions[1].GVK); err != nil {
			t.Fatal(err)
		}
	}
	for name, n := range seen {
		if n < runs/10 {
			t.Errorf("only %d of %d have %s", n, runs, name)
		}
	}
}
