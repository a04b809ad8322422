// Package breaking compares two CustomResourceDefinitions, and finds the changes that break stored objects or clients.
package breaking

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/utils/ptr"
)

// A Change is one such change.
type Change struct {
	Rule, Message string
	// Version and Field say where it is in a resource, and Path where in the new definition.
	Version, Field, Path string
	// Proof, if not nil, says how to look for a resource that the change refuses.
	Proof *Proof
}

// A Proof describes the resources that a change refuses.
type Proof struct {
	// Vary is the path of the field to vary, and Blamed that of the field that the error is about. They have names alone.
	Vary, Blamed []string
	// Values are likely to be refused.
	Values []any
	// Origin is the rule id of the error, unless any about a value will do, and Detail is a part of its message.
	Origin, Detail string
}

// Compare returns the changes from one definition to the next. Both have their defaults.
func Compare(old, next *v1.CustomResourceDefinition) []Change {
	var changes []Change
	top := place{changes: &changes, path: "spec"}
	if old.Spec.Scope != next.Spec.Scope {
		top.at("scope").add("crd.scopeChanged", nil, "the scope changes from %s to %s, and with it the URL of every object", old.Spec.Scope, next.Spec.Scope)
	}
	if before, after := old.Spec.Names.Kind, next.Spec.Names.Kind; before != after {
		top.at("names.kind").add("crd.nameRemoved", nil, "the kind changes from %s to %s", before, after)
	}
	for _, name := range lacking(old.Spec.Names.ShortNames, next.Spec.Names.ShortNames) {
		top.at("names.shortNames").add("crd.nameRemoved", nil, "the short name %q is gone", name)
	}
	for _, before := range old.Spec.Versions {
		p := top.at("versions")
		i := slices.IndexFunc(next.Spec.Versions, func(v v1.CustomResourceDefinitionVersion) bool { return v.Name == before.Name })
		switch p.version = before.Name; {
		case !before.Served && !before.Storage:
		case i < 0:
			p.add("crd.versionNotServed", nil, "is removed, so its clients get 404")
		default:
			p.path += "[" + strconv.Itoa(i) + "]"
			p.compareVersions(&before, &next.Spec.Versions[i])
		}
	}
	return changes
}

func lacking[T any](before, after []T) []T {
	has := map[string]bool{}
	for _, item := range after {
		has[text(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(before), func(item T) bool { return has[text(item)] })
}

// text spells a value as JSON, so that equal values have equal texts.
func text(value any) string {
	data, _ := json.Marshal(plain(value)) // it is a part of a definition
	return string(data)
}

func plain(value any) (decoded any) {
	data, _ := json.Marshal(value)
	_ = utiljson.Unmarshal(data, &decoded)
	return decoded
}

// A place is a part of the definition, and the field of a resource that it describes.
type place struct {
	changes              *[]Change
	version, field, path string
	names                []string
}

func (p place) at(keyword string) place {
	p.path += "." + keyword
	return p
}

func (p place) add(rule string, proof *Proof, format string, args ...any) {
	*p.changes = append(*p.changes, Change{rule, fmt.Sprintf(format, args...), p.version, p.field, p.path, proof})
}

func (p place) compareVersions(old, next *v1.CustomResourceDefinitionVersion) {
	if old.Served && !next.Served {
		p.at("served").add("crd.versionNotServed", nil, "is no longer served, so its clients get 404")
		if !old.Storage {
			return
		}
	}
	before, after := ptr.Deref(old.Subresources, v1.CustomResourceSubresources{}), ptr.Deref(next.Subresources, v1.CustomResourceSubresources{})
	if before.Status != nil && after.Status == nil {
		p.at("subresources").add("crd.subresourceChanged", nil, "loses its status subresource, so writes to it get 404")
	} else if before.Status == nil && after.Status != nil && old.Schema != nil && hasField(old.Schema.OpenAPIV3Schema, "status") {
		p.at("subresources.status").add("crd.subresourceChanged", nil, "gains the status subresource, so a write of the whole object no longer sets the status")
	}
	if before.Scale != nil && after.Scale == nil {
		p.at("subresources").add("crd.subresourceChanged", nil, "loses its scale subresource, so scaling gets 404")
	}
	for _, field := range lacking(old.SelectableFields, next.SelectableFields) {
		p.at("selectableFields").add("crd.selectableFieldRemoved", nil, "can no longer be selected by %s", strings.TrimPrefix(field.JSONPath, "."))
	}
	if old.Schema != nil && next.Schema != nil && old.Schema.OpenAPIV3Schema != nil && next.Schema.OpenAPIV3Schema != nil {
		p.at("schema.openAPIV3Schema").compare(old.Schema.OpenAPIV3Schema, next.Schema.OpenAPIV3Schema)
	}
}

func hasField(s *v1.JSONSchemaProps, name string) bool {
	if s == nil {
		return false
	}
	_, declared := s.Properties[name]
	return declared || keepsUnknown(s)
}
