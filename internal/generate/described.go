package generate

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/patterns"
)

// A describer makes the records of a kind that brings its own schema.
type describer struct {
	apimodel.Description
	records map[string]*record
	rules   map[string]string
}

// describe returns the record of a kind. A built-in type within it is as the newest release has it.
func describe(d apimodel.Description) *record {
	c := &describer{d, map[string]*record{}, map[string]string{}}
	root := c.value(&spec.Schema{SchemaProps: spec.SchemaProps{Ref: apimodel.Ref(d.Name)}}, "", nil, nil).record
	top := &record{name: root.name, union: root.union, shapes: root.shapes, rules: c.rules}
	top.fields = slices.DeleteFunc(slices.Clone(root.fields), func(f *field) bool { return f.name == "apiVersion" || f.name == "kind" })
	return top
}

// value compiles the schema of a field. Own are the clues about it, and outer all those of the rules above it.
func (c *describer) value(s *spec.Schema, name string, own []clue, outer []clues) *value {
	if found := c.readRules(s); found != nil {
		own, outer = slices.Concat(own, found[""]), append(slices.Clip(outer), found)
	}
	switch ref := apimodel.Referenced(s); {
	case ref == apimodel.Meta+"ObjectMeta":
		return c.metadata(s, outer)
	case ref != "" && c.Own[ref] == nil:
		return compileValue(apimodel.For(featuregates.Newest), apimodel.Type(ref), nil, []string{name, name, name})
	case ref != "" && c.records[ref] != nil:
		return &value{record: c.records[ref]}
	case ref != "" && len(c.Own[ref].Properties) > 0:
		c.records[ref] = &record{name: ref}
		if found := c.readRules(c.Own[ref]); found != nil {
			outer = append(slices.Clip(outer), found)
		}
		return c.object(c.records[ref], c.Own[ref], outer)
	case ref != "":
		return c.value(c.Own[ref], name, own, outer)
	case len(s.Properties) > 0:
		return c.object(&record{name: name}, s, outer)
	}
	v := &value{limits: s}
	for _, clue := range own {
		if n, ok := clue.value.(int64); ok && clue.sized && 0 <= n && n <= longestList {
			v.lengths = append(v.lengths, int(n))
		}
	}
	switch {
	case s.Items != nil && s.Items.Schema != nil:
		v.items = c.value(s.Items.Schema, name, own, outer)
	case s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil:
		v.entries, v.keys = c.value(s.AdditionalProperties.Schema, "", own, outer), words().keys["<string>"]
		for _, clue := range own {
			if key, ok := clue.value.(string); ok {
				v.keys = append(slices.Clip(v.keys), key)
			}
		}
	default:
		v.setScalars(name, own)
	}
	return v
}

// readRules returns the clues of a schema's rules and alternatives, or nil.
func (c *describer) readRules(s *spec.Schema) clues {
	found := clues{}
	var rules []struct{ Rule, Message string }
	_ = s.Extensions.GetObject(apimodel.RulesExtension, &rules) // malformed rules give no clues
	for _, rule := range rules {
		found.read(rule.Rule)
		c.rules[strings.TrimSpace(rule.Message)] = rule.Rule
	}
	for _, branch := range branchesOf(s) {
		for _, name := range branch.Required {
			found[name] = append(found[name], clue{})
		}
		for name, property := range branch.Properties {
			found[name] = append(found[name], clue{})
			for _, value := range slices.Concat(property.Enum, anys(patterns.Samples(property.Pattern, 3, 1))) {
				found[name] = append(found[name], clue{value: value})
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return found
}

// branchesOf returns the schemas under allOf, anyOf, oneOf and not, at any depth.
func branchesOf(s *spec.Schema) (branches []spec.Schema) {
	direct := slices.Concat(s.AllOf, s.AnyOf, s.OneOf)
	if s.Not != nil {
		direct = append(direct, *s.Not)
	}
	for _, branch := range direct {
		branches = append(append(branches, branch), branchesOf(&branch)...)
	}
	return branches
}

func cluesAbout(name string, outer []clues) (all []clue, named bool) {
	for _, found := range outer {
		about, ok := found[name]
		all, named = append(all, about...), named || ok
	}
	return all, named
}

func (c *describer) object(r *record, s *spec.Schema, outer []clues) *value {
	embedded := apimodel.Has(s, apimodel.EmbeddedExtension)
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		own, named := cluesAbout(name, outer)
		property := s.Properties[name]
		required := slices.Contains(s.Required, name) || embedded && (name == "apiVersion" || name == "kind")
		r.fields = append(r.fields, &field{name: name, required: required, inRule: named, value: c.value(&property, name, own, outer)})
	}
	for _, branch := range slices.Concat(s.OneOf, s.AnyOf) {
		shape := Object{}
		for _, name := range branch.Required {
			if shape[name] = nil; len(branch.Required) == 1 && s.OneOf != nil && r.field(name) != nil {
				r.union = append(r.union, r.field(name))
			}
		}
		r.shapes = append(r.shapes, shape)
	}
	return &value{record: r}
}

// metadata is the built-in record, with what the schema and its rules say of the name.
func (c *describer) metadata(s *spec.Schema, outer []clues) *value {
	meta := *recordNamed(featuregates.Newest, apimodel.Meta+"ObjectMeta")
	own, named := cluesAbout("name", outer)
	_, readsMetadata := cluesAbout("metadata", outer)
	if limits, limited := s.Properties["name"]; limited || named && readsMetadata {
		name := &field{name: "name", required: true, inRule: true, value: &value{limits: &limits}}
		limits.Type = []string{"string"}
		name.value.setScalars("ObjectMeta.name", own)
		meta.fields = slices.Clone(meta.fields)
		meta.fields[slices.Index(meta.fields, meta.field("name"))] = name
	}
	return &value{record: &meta}
}
