package crd_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
)

// withSpec returns a definition whose resources have a spec of some schema.
func withSpec(schema string) runtime.Object {
	return object(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com}, spec: {
		group: example.com, scope: Namespaced, names: {kind: Thing, plural: things},
		versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ` + schema + `}}}}]}}`)
}

func TestBreakingChangesOfAField(t *testing.T) {
	const (
		text, number = "type: string", "type: integer"
		parts        = "type: array, items: {type: object, required: [name], properties: {name: {type: string}, size: {type: integer%s}}}"
		pair         = "type: object, properties: {low: {type: integer}, high: {type: integer}}"
	)
	// What is wanted is the rule and the field, and a ! if there has to be an example.
	for _, test := range [][3]string{
		{text, number, "fieldRetyped spec.a!"},
		{number, "type: number", "fieldRetyped spec.a"},
		{number + ", maximum: 10", number + ", maximum: 5", "boundTightened spec.a!"},
		{number + ", maximum: 10", number + ", maximum: 11, exclusiveMaximum: true", ""},
		{number + ", minimum: 1", number + ", minimum: 0", ""},
		{number, number + ", minimum: 0", "boundTightened spec.a!"},
		{number + ", multipleOf: 4", number + ", multipleOf: 2", ""},
		{number, number + ", multipleOf: 2", "boundTightened spec.a!"},
		{number + ", format: int32", number + ", format: int64", ""},
		{number + ", format: int64", number + ", format: int32", "patternNarrowed spec.a!"},
		{text, text + ", maxLength: 200", "boundTightened spec.a!"},
		{text, text + ", minLength: 0, description: more", ""},
		{text + ", enum: [a, b]", text + ", enum: [a, c]", "enumNarrowed spec.a!"},
		{text + ", enum: [a]", text + ", enum: [b, a]", ""},
		{text, text + ", enum: [a]", "enumNarrowed spec.a!"},
		{text + ", pattern: '^[a-z0-9]+$'", text + ", pattern: '^[a-z][a-z0-9]*$'", "patternNarrowed spec.a!"},
		{text + ", pattern: '^[a-z]+$'", text + ", pattern: '^[-a-z]+$'", ""},
		{text + ", enum: [a, b]", text + ", pattern: '^[a-c]$'", ""},
		{text + ", minLength: 1, pattern: '^[a-z]*$'", text + ", minLength: 1, pattern: '^[a-z]+$'", ""},
		{text + ", maxLength: 3, pattern: '^[a-z]+$'", text + ", maxLength: 3, pattern: '^[a-z]{1,3}$'", ""},
		{text + ", minLength: 3", text + ", minLength: 3, pattern: '^[a-z]+$'", "patternNarrowed spec.a!"},
		{text + ", enum: [a, b]", text + ", enum: [a, b], minLength: 1, maxLength: 5, format: hostname", ""},
		{text + ", enum: [a, bb]", text + ", enum: [a, bb], minLength: 1, maxLength: 1", "boundTightened spec.a!"},
		{number + ", enum: [2, 4]", number + ", minimum: 2, maximum: 4, multipleOf: 2, format: int32", ""},
		{number + ", minimum: 1, maximum: 2", number + ", enum: [1, 2]", ""},
		{number + ", minimum: 0, maximum: 10", number + ", minimum: 0, maximum: 10, format: int32", ""},
		{number + ", minimum: 0, maximum: 65535", number + ", format: int32", ""},
		{number + ", minimum: 0", number + ", minimum: 0, format: int32", "patternNarrowed spec.a!"},
		{number + ", enum: [1, 2147483648]", number + ", format: int32", "patternNarrowed spec.a!"},
		{"type: number, multipleOf: 0.3", "type: number, multipleOf: 0.1", ""},
		{"type: object, additionalProperties: {type: string}", "type: object, properties: {b: {type: integer}}, x-kubernetes-preserve-unknown-fields: true", "fieldRetyped spec.a.b"},
		{text + `, x-kubernetes-validations: [{rule: "self != 'a  b'"}]`, text + `, x-kubernetes-validations: [{rule: "self != 'a b'"}]`, "ruleAdded spec.a!"},
		{text + `, x-kubernetes-validations: [{rule: "self != r'\\'  && // isn't\n self != 'a'"}]`, text + `, x-kubernetes-validations: [{rule: "self != r'\\' && self != 'a'"}]`, ""},
		{text, text + ", format: ipv4", "patternNarrowed spec.a!"},
		{text + ", nullable: true", text, "fieldRetyped spec.a"},
		{text + ", default: a", text + ", default: b", "defaultChanged spec.a"},
		{text, text + ", default: b", "defaultChanged spec.a"},
		{fmt.Sprintf(parts, ""), fmt.Sprintf(parts, ", maximum: 7"), "boundTightened spec.a[*].size!"},
		{fmt.Sprintf(parts, ""), fmt.Sprintf(parts, "") + ", maxItems: 20", "boundTightened spec.a!"},
		{fmt.Sprintf(parts, ""), fmt.Sprintf(parts, "") + ", x-kubernetes-list-type: atomic", ""},
		{fmt.Sprintf(parts, ""), fmt.Sprintf(parts, "") + ", x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name]", "listTypeChanged spec.a!"},
		{pair, "type: object, properties: {low: {type: integer}}", "fieldRemoved spec.a.high!"},
		{pair, "type: object, x-kubernetes-preserve-unknown-fields: true", ""},
		{"type: object, x-kubernetes-preserve-unknown-fields: true", "type: object", "fieldRemoved spec.a!"},
		{pair, pair + ", required: [low]", "fieldRequired spec.a.low!"},
		{"type: object", "type: object, required: [b], properties: {b: {type: integer, default: 1}}", ""},
		{"type: object", "type: object, properties: {b: {type: object, required: [c], properties: {c: {type: string}}}}", ""},
		{pair, pair + ", x-kubernetes-validations: [{rule: '!has(self.low) || !has(self.high) || self.low <= self.high'}]", "ruleAdded spec.a!"},
		{text, text + `, x-kubernetes-validations: [{rule: "self != 'root'", message: not root}]`, "ruleAdded spec.a!"},
		{text, text + ", x-kubernetes-validations: [{rule: self == oldSelf}]", "ruleAdded spec.a"},
		{text + ", x-kubernetes-validations: [{rule: self  ==  oldSelf}]", text + ", x-kubernetes-validations: [{rule: self == oldSelf, message: new}]", ""},
		{pair, pair + ", oneOf: [{required: [low]}, {required: [high]}]", "ruleAdded spec.a!"},
		{"type: object, additionalProperties: {type: string}", "type: object, additionalProperties: {type: string, maxLength: 9}", "boundTightened spec.a[*]!"},
	} {
		old, next := withSpec("{type: object, properties: {a: {"+test[0]+"}}}"), withSpec("{type: object, properties: {a: {"+test[1]+"}}}")
		var got []string
		for _, change := range must(crd.BreakingChanges(old, next)) {
			if got = append(got, strings.TrimPrefix(change.Rule, "crd.")+" "+change.Field); change.Example == nil {
				continue
			}
			got[len(got)-1] += "!"
			strict := kubevet.UnknownFields(kubevet.Strict)
			_, before := clusterWith(old).Create(change.Example, strict)
			if _, after := clusterWith(next).Create(change.Example, strict); before != nil || after == nil {
				t.Errorf("%s: the example gets %v, and then %v", change, before, after)
			}
		}
		if strings.Join(got, ", ") != test[2] {
			t.Errorf("from %s to %s: got %q, want %q", test[0], test[1], got, test[2])
		}
	}
}

func TestEvidenceWasValid(t *testing.T) {
	const field = "{type: object, properties: {a: {type: string, %s}}}"
	for limit, want := range map[string]string{"minLength: 2": `which "a0" does not match`, "format: ipv4": "has another pattern"} {
		changes := must(crd.BreakingChanges(withSpec(fmt.Sprintf(field, limit)), withSpec(fmt.Sprintf(field, limit+", pattern: '^[a-z]+$'"))))
		if len(changes) != 1 || !strings.Contains(changes[0].Message, want) {
			t.Errorf("%s: got %v, want %s", limit, changes, want)
		}
	}
}

// No object is valid here, so each search would run to its end.
func TestWorkForExamplesIsBounded(t *testing.T) {
	allocations := func(fields int) float64 {
		schema := func(fieldType string) runtime.Object {
			var properties []string
			for i := range fields {
				properties = append(properties, fmt.Sprintf("f%d: {type: %s}", i, fieldType))
			}
			return withSpec("{type: object, maxProperties: 0, properties: {" + strings.Join(properties, ", ") + "}}")
		}
		return testing.AllocsPerRun(1, func() { must(crd.BreakingChanges(schema("string"), schema("boolean"))) })
	}
	if some, many := allocations(15), allocations(30); many > 1.8*some {
		t.Errorf("%v allocations for 15 changes, and %v for 30", some, many)
	}
}

func TestBreakingChangesOfVersions(t *testing.T) {
	old, next := gadgetDefinition("2.1"), gadgetDefinition("2.1")
	if changes := must(crd.BreakingChanges(old, next)); changes != nil {
		t.Errorf("of the same definition: %v", changes)
	}
	hub := &next.Spec.Versions[0]
	next.Spec.Names.ShortNames, next.Spec.Versions[1].Served, hub.Subresources.Scale, hub.SelectableFields = nil, false, nil, hub.SelectableFields[:1]
	delete(hub.Schema.OpenAPIV3Schema.Properties["status"].Properties, "phase")
	want := `[the short name "gd" is gone v2 loses its scale subresource, so scaling gets 404 v2 can no longer be selected by spec.size ` +
		`v2 status.phase is removed, so its stored values are dropped; this was valid and no longer is: ` +
		`{"apiVersion":"example.com/v2","kind":"Gadget","metadata":{"name":"example"},"status":{"phase":"Running"}} v1 is no longer served, so its clients get 404]`
	if got := regexp.MustCompile(`"phase":"\w+"`).ReplaceAllString(fmt.Sprint(must(crd.BreakingChanges(old, next))), `"phase":"Running"`); got != want {
		t.Errorf("got %s", got)
	}
	if _, err := crd.BreakingChanges(old, object(widgets)); err == nil {
		t.Error("two definitions of different names are compared")
	}
}
