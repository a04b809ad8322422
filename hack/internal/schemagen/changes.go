package schemagen

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// addChanges notes each field that the release has otherwise than its Go type
// declares it. A field that the Go types have lost cannot be noted.
func (r *release) addChanges(changes table) {
	for name, published := range r.schemas() {
		declared := apimodel.Declared(name)
		if declared == nil {
			continue
		}
		note := func(declared, published apimodel.Field) {
			declared.MarkedGates = nil
			if line := published.Format(name); line != declared.Format(name) {
				changes.add(name, line, r.name)
			}
		}
		self := fieldOf(apimodel.Self, published, false)
		self.Type, declared.Name = declared.Type, apimodel.Self
		note(declared.Field, self)
		for _, f := range declared.Fields {
			property, ok := published.Properties[f.Name]
			if !ok {
				note(f, apimodel.Field{Name: f.Name, Type: apimodel.Absent})
				continue
			}
			// A field keeps its Go type, which is all that can hold its value.
			g := fieldOf(f.Name, &property, slices.Contains(published.Required, f.Name))
			if g.Type.Leaf().IsReference() && apimodel.Declared(string(g.Type.Leaf())) == nil {
				g.Type = f.Type
			}
			note(f, g)
		}
	}
	for name, parameters := range r.parameters() {
		for _, f := range apimodel.Declared(name).Fields {
			if f.Name != "kind" && f.Name != "apiVersion" && !f.Type.IsReference() && !parameters[f.Name] {
				changes.add(name, apimodel.Field{Name: f.Name, Type: apimodel.Absent}.Format(name), r.name)
			}
		}
	}
}

func (r *release) schemas() map[string]*spec.Schema {
	all := map[string]*spec.Schema{}
	for _, apiVersion := range slices.Sorted(maps.Keys(r.documents)) {
		maps.Copy(all, r.documents[apiVersion].Components.Schemas)
	}
	return all
}

// parameters returns the fields of the option types, which a document shows
// only as query parameters.
func (r *release) parameters() map[string]map[string]bool {
	pods := "/api/v1/namespaces/{namespace}/pods"
	all := map[string]map[string]bool{}
	paths := r.documents["v1"].Paths.Paths
	for name, operation := range map[string]struct {
		path string
		verb string
	}{
		apimodel.Meta + "ListOptions":      {pods, "get"},
		apimodel.Meta + "CreateOptions":    {pods, "post"},
		apimodel.Meta + "UpdateOptions":    {pods + "/{name}", "put"},
		apimodel.Meta + "PatchOptions":     {pods + "/{name}", "patch"},
		"io.k8s.api.core.v1.PodLogOptions": {pods + "/{name}/log", "get"},
	} {
		item := paths[operation.path]
		all[name] = map[string]bool{}
		for _, parameter := range slices.Concat(item.Parameters, operations(item)[operation.verb].Parameters) {
			all[name][parameter.Name] = true
		}
	}
	return all
}

func fieldOf(name string, s *spec.Schema, required bool) apimodel.Field {
	f := apimodel.Field{Name: name, Required: required}
	f.Type, f.Enum = typeOf(s)
	f.Default, f.Unions = toJSON(s.Default), toJSON(s.Extensions[apimodel.UnionsExtension])
	f.ListType, _ = s.Extensions.GetString(apimodel.ListTypeExtension)
	f.ListMapKeys, _ = s.Extensions.GetStringSlice(apimodel.ListMapKeysExtension)
	f.MapType, _ = s.Extensions.GetString(apimodel.MapTypeExtension)
	f.PatchStrategy, _ = s.Extensions.GetString(apimodel.PatchStrategyExtension)
	f.PatchMergeKey, _ = s.Extensions.GetString(apimodel.PatchMergeKeyExtension)
	return f
}

func typeOf(s *spec.Schema) (t apimodel.Type, enum []string) {
	switch {
	case len(s.AllOf) == 1:
		return typeOf(&s.AllOf[0])
	case s.Ref.String() != "":
		return apimodel.Type(path.Base(s.Ref.String())), nil
	case s.Items != nil:
		t, enum = typeOf(s.Items.Schema)
		return apimodel.ListOf(t), enum
	case s.AdditionalProperties != nil:
		t, enum = typeOf(s.AdditionalProperties.Schema)
		return apimodel.MapOf(t), enum
	case len(s.Type) == 0:
		return apimodel.Any, nil
	case s.Format == "byte":
		return apimodel.Bytes, nil
	case s.Format != "":
		return apimodel.Type(s.Format), nil
	}
	for _, value := range s.Enum {
		enum = append(enum, value.(string))
	}
	return apimodel.Type(s.Type[0]), enum
}

func toJSON(value any) string {
	if value == nil {
		return ""
	}
	text, _ := json.Marshal(value) // it was decoded from JSON
	return string(text)
}
