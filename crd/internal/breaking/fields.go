package breaking

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/decode"
)

type schema = v1.JSONSchemaProps

// Inner returns the schema of the items of a list or a map, or nil.
func Inner(s *schema) *schema {
	switch {
	case s.Items != nil:
		return s.Items.Schema
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	}
	return nil
}

func keepsUnknown(s *schema) bool {
	return ptr.Deref(s.XPreserveUnknownFields, false) || s.AdditionalProperties != nil && s.AdditionalProperties.Allows && s.AdditionalProperties.Schema == nil
}

// proof is for a change that refuses some values of the field itself.
func (p place) proof(values ...any) *Proof {
	return &Proof{Vary: p.names, Blamed: p.names, Values: values}
}

func (p place) property(name string) place {
	p.path += ".properties[" + name + "]"
	p.field, p.names = strings.TrimPrefix(p.field+"."+name, "."), append(slices.Clip(p.names), name)
	return p
}

func typeOf(s *schema) string {
	if s.XIntOrString {
		return "integer or string"
	}
	return cmp.Or(s.Type, "any")
}

// compare adds the changes of one value and of all within it.
func (p place) compare(old, next *schema) {
	if before, after := typeOf(old), typeOf(next); before != after {
		p.at("type").add("crd.fieldRetyped", p.proof(), "changes its type from %s to %s", before, after)
		if !strings.Contains(after, before) && (before != "integer" || after != "number") {
			return
		}
	}
	p.compareValues(old, next)
	p.compareMerging(old, next)
	p.compareRules(old, next)
	p.compareFields(old, next)

	items := p.at("items")
	if items.field += "[*]"; next.Items == nil {
		items.path = p.at("additionalProperties").path
	}
	switch before, after := Inner(old), Inner(next); {
	case before != nil && after != nil:
		items.compare(before, after)
	case before != nil && !keepsUnknown(next):
		p.add("crd.fieldRemoved", &Proof{Vary: p.names, Blamed: p.names, Origin: decode.UnknownField}, "is no longer a map, so its entries are dropped")
	case keepsUnknown(old) && after != nil:
		items.compare(&schema{XPreserveUnknownFields: new(true)}, after)
	case keepsUnknown(old) && !keepsUnknown(next):
		p.add("crd.fieldRemoved", &Proof{Vary: p.names, Blamed: p.names, Values: []any{map[string]any{"extra": true}}, Origin: decode.UnknownField},
			"no longer keeps unknown fields, so they are dropped")
	}
}

func (p place) compareFields(old, next *schema) {
	// The server knows these fields of an object, whether or not the schema declares them.
	implicit := func(name string) bool {
		return (p.field == "" || next.XEmbeddedResource) && (name == "apiVersion" || name == "kind" || name == "metadata")
	}
	for _, name := range slices.Sorted(maps.Keys(old.Properties)) {
		before, field := old.Properties[name], p.property(name)
		switch after, kept := next.Properties[name]; {
		case kept:
			field.compare(&before, &after)
		case Inner(next) != nil:
			field.compare(&before, Inner(next))
		case !keepsUnknown(next) && !implicit(name):
			field.path = p.path + ".properties"
			field.add("crd.fieldRemoved", &Proof{Vary: field.names, Blamed: field.names, Origin: decode.UnknownField}, "is removed, so its stored values are dropped")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(next.Properties)) {
		after := next.Properties[name]
		switch _, existed := old.Properties[name]; {
		case existed:
		case implicit(name):
			p.property(name).compare(&schema{Type: after.Type}, &after)
		case Inner(old) != nil:
			p.property(name).compare(Inner(old), &after)
		case keepsUnknown(old) && typeOf(&after) != "any":
			p.property(name).add("crd.fieldRetyped", nil, "could have any value, and now has the type %s", typeOf(&after))
		}
	}
	for _, name := range lacking(next.Required, old.Required) {
		if field := p.property(name); next.Properties[name].Default == nil && (!implicit(name) || p.field != "") {
			field.path = p.path + ".required[" + strconv.Itoa(slices.Index(next.Required, name)) + "]"
			field.add("crd.fieldRequired", &Proof{Vary: p.names, Blamed: field.names, Origin: "customResource.required"}, "is now required, and has no default")
		}
	}
	if next.XEmbeddedResource && !old.XEmbeddedResource {
		p.at("x-kubernetes-embedded-resource").add("crd.fieldRetyped", &Proof{Vary: p.names, Blamed: p.names, Origin: "customResource.embedded"}, "now has to be an object with an apiVersion and a kind")
	}
}

func (p place) compareMerging(old, next *schema) {
	listType := func(s *schema) string {
		if len(s.XListMapKeys) > 0 {
			return "map with the keys " + strings.Join(slices.Sorted(slices.Values(s.XListMapKeys)), ", ")
		}
		return ptr.Deref(s.XListType, "atomic")
	}
	const effect = "so an apply merges it otherwise"
	if before, after := listType(old), listType(next); before != after {
		var proof *Proof
		if after != "atomic" {
			proof = &Proof{Vary: p.names, Blamed: p.names, Origin: "customResource.listKey"}
		}
		p.at("x-kubernetes-list-type").add("crd.listTypeChanged", proof, "changes its list type from %s to %s, %s", before, after, effect)
	}
	if before, after := ptr.Deref(old.XMapType, "granular"), ptr.Deref(next.XMapType, "granular"); before != after {
		p.at("x-kubernetes-map-type").add("crd.listTypeChanged", nil, "changes its map type from %s to %s, %s", before, after, effect)
	}
}
