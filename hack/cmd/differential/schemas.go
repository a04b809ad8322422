package main

import (
	"fmt"
	"maps"
	"math/rand"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// A schemaMaker makes random CustomResourceDefinitions, most of them valid.
type schemaMaker struct{ *rand.Rand }

func (m schemaMaker) chance(percent int) bool { return m.Intn(100) < percent }

func oneOf[T any](m schemaMaker, choices ...T) T { return choices[m.Intn(len(choices))] }

// parse reads the fields of a YAML mapping.
func parse(text string) (obj object) {
	err := utiljson.Unmarshal(must(yaml.YAMLToJSON([]byte("{"+text+"}"))), &obj)
	return must(obj, err)
}

func (m schemaMaker) definition(n int) object {
	group, first := fmt.Sprintf("g%d.example.com", n), m.version("v1", nil)
	versions := []any{first}
	if m.chance(30) {
		second := m.version("v1beta1", first)
		second["storage"], second["deprecated"] = m.chance(50), m.chance(30)
		first["storage"], versions = second["storage"] == false, append(versions, second)
	}
	definition := parse(`apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.` + group + `},
		spec: {group: ` + group + `, names: {kind: Thing, plural: things}, scope: ` + oneOf(m, "Namespaced", "Namespaced", "Cluster") + "}")
	definition["spec"].(object)["versions"] = versions
	return definition
}

// version returns one that is like another, if that is not nil.
func (m schemaMaker) version(name string, like object) object {
	spec, status := m.object(1), m.object(2)
	if like != nil {
		shared := runtime.DeepCopyJSON(like)["schema"].(object)["openAPIV3Schema"].(object)["properties"].(object)
		spec, status = shared["spec"].(object), shared["status"].(object)
		spec["properties"].(object)["extra"] = m.value(2)
	}
	top := object{"type": "object", "properties": object{"spec": spec, "status": status}}
	version := object{"name": name, "served": true, "storage": true, "schema": object{"openAPIV3Schema": top}}
	if m.chance(30) {
		top["required"] = []any{"spec"}
	}
	if m.chance(10) {
		top["properties"].(object)["metadata"] = parse("type: object, properties: {name: {type: string, maxLength: 20}}")
	}
	if m.chance(10) {
		maps.Copy(top, rule("self.metadata.name != 'db'", ""))
	}
	if m.chance(70) {
		version["subresources"] = object{"status": object{}}
		if m.chance(30) {
			spec["properties"].(object)["replicas"], status["properties"].(object)["replicas"] = parse("type: integer, maximum: 2"), parse("type: integer")
			version["subresources"].(object)["scale"] = parse("specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas")
		}
	}
	return version
}

func rule(text, more string) object {
	return parse(fmt.Sprintf("x-kubernetes-validations: [{rule: %q, %s}]", text, more))
}

// scalars holds schemas, each with a value that passes it, and with rules that may go with it.
var scalars = []struct {
	schema, valid string
	rules         []string
}{
	{"type: string, maxLength: 40", "web", []string{"self != 'db'", "size(self) < 5", "self.startsWith('w')", "self.matches('^[a-z]+$')", "isIP(self) || self == 'web'", "self == 'web' || quantity(self).isInteger()"}},
	{"type: string, minLength: 2, maxLength: 5", "web", nil},
	{"type: string, enum: [A, B, '']", "A", []string{"self != 'B'"}},
	{"type: string, pattern: '^[a-z]+(-[0-9]+)?$'", "web-1", nil},
	{"type: string, format: date-time", "'2024-03-01T10:00:00Z'", []string{"self > timestamp('2024-01-01T00:00:00Z')"}},
	{"type: string, format: duration", "5m", []string{"self >= duration('1m')"}},
	{"type: string, format: byte", "aGk=", nil},
	{"type: string, format: ipv4", "192.0.2.1", nil},
	{"type: string, format: cidr", "192.0.2.0/24", nil},
	{"type: string, format: uri", "'https://example.com'", nil},
	{"type: string, format: k8s-short-name", "web", nil},
	{"type: string, anyOf: [{format: ipv4}, {enum: [none]}]", "none", nil},
	{"type: string, not: {enum: [db]}", "web", nil},
	{"type: integer", "2", []string{"self % 2 == 0", "self >= oldSelf", "10 / self > 1"}},
	{"type: integer, format: int32, minimum: 1, maximum: 100", "2", []string{"self != 3"}},
	{"type: integer, format: int64, multipleOf: 5", "10", nil},
	{"type: integer, enum: [1, 2, 3]", "2", nil},
	{"type: integer, oneOf: [{maximum: 10}, {minimum: 5}]", "2", nil},
	{"type: number, minimum: 0, exclusiveMinimum: true, maximum: 10", "1.5", []string{"self < 9.5"}},
	{"type: number, multipleOf: 0.5", "1.5", nil},
	{"type: boolean", "true", []string{"self || !oldSelf"}},
	{"x-kubernetes-int-or-string: true", "10%", []string{"type(self) == int ? self < 2 : self.endsWith('%')"}},
	{"x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '^[0-9]+(Mi|Gi)?$'", "1Gi", nil},
}

func (m schemaMaker) scalar() object {
	chosen := oneOf(m, scalars...)
	s := parse(chosen.schema)
	if m.chance(20) {
		s["default"] = parse("a: " + chosen.valid)["a"]
	}
	if chosen.rules != nil && m.chance(40) {
		maps.Copy(s, rule(oneOf(m, chosen.rules...), oneOf(m, "", "message: never", "reason: FieldValueForbidden", `messageExpression: "'no' + 'pe'"`)))
	}
	return s
}

func (m schemaMaker) value(depth int) (s object) {
	switch n := m.Intn(100); {
	case n < 55 || depth > 3:
		s = m.scalar()
	case n < 68:
		s = m.object(depth + 1)
	case n < 86:
		s = m.list(depth + 1)
	case n < 94:
		s = object{"type": "object", "additionalProperties": m.value(depth + 1), "maxProperties": int64(4)}
		if m.chance(20) {
			maps.Copy(s, rule("self.all(k, k != 'tier')", ""))
		}
	default:
		return parse("x-kubernetes-preserve-unknown-fields: true" + oneOf(m, "", ", type: object", ", type: object, x-kubernetes-embedded-resource: true"))
	}
	if s["x-kubernetes-validations"] == nil && m.chance(6) {
		maps.Copy(s, rule("self == oldSelf", ""))
	}
	if m.chance(10) {
		s["nullable"] = true
	}
	return s
}

func (m schemaMaker) list(depth int) object {
	s := object{"type": "array", "maxItems": int64(2 + m.Intn(4)), "minItems": int64(m.Intn(3) / 2)}
	switch m.Intn(3) {
	case 0:
		s["items"] = m.value(depth)
	case 1:
		s["items"], s["x-kubernetes-list-type"] = m.scalar(), "set"
	default:
		items := m.object(depth)
		items["properties"].(object)["name"], items["properties"].(object)["id"] = parse("type: string, maxLength: 20"), parse("type: integer, default: 1")
		required, _ := items["required"].([]any)
		items["required"] = append(required, "name")
		s["items"], s["x-kubernetes-list-type"], s["x-kubernetes-list-map-keys"] = items, "map", oneOf(m, []any{"name"}, []any{"name", "id"})
	}
	if m.chance(15) {
		maps.Copy(s, rule(oneOf(m, "size(self) != 2", "size(self) >= size(oldSelf)"), ""))
	}
	return s
}

func (m schemaMaker) object(depth int) object {
	properties, s := object{}, object{"type": "object"}
	var required []any
	for _, name := range []string{"a", "b", "c", "d", "e", "f"}[:2+m.Intn(max(6-2*depth, 0)+1)] {
		if properties[name] = m.value(depth); m.chance(15) {
			required = append(required, name)
		}
	}
	if s["properties"] = properties; required != nil {
		s["required"] = required
	}
	maps.Copy(s, oneOf(m, nil, nil, nil, nil, nil, nil,
		rule("has(self.a) || !has(self.b)", oneOf(m, "", "fieldPath: .a, reason: FieldValueRequired")),
		rule("has(self.a) == has(oldSelf.a)", ""), rule("!oldSelf.hasValue() || !has(oldSelf.value().b) || has(self.b)", "optionalOldSelf: true"),
		parse("oneOf: [{required: [a]}, {required: [b]}]"), parse("anyOf: [{required: [a]}, {required: [b]}]"), parse("minProperties: 1"),
		parse("x-kubernetes-preserve-unknown-fields: true"), parse("x-kubernetes-map-type: atomic")))
	if required == nil && s["oneOf"] == nil && s["anyOf"] == nil && s["minProperties"] == nil && m.chance(15) {
		s["default"] = object{}
	}
	return s
}
