// Package structural turns a kind's OpenAPI definitions into the one schema that a CustomResourceDefinition takes.
package structural

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// Inline returns the kind's schema with each reference written out. Where a type
// holds itself, the inner one takes any object. The caller owns the result.
func Inline(d apimodel.Description) *spec.Schema {
	top := inliner{Description: d}.definition(d.Name)
	// The server knows the rest of the metadata, and lets a schema say nothing about it.
	top.SetProperty("metadata", *new(spec.Schema).Typed("object", ""))
	top.Required = slices.DeleteFunc(top.Required, func(name string) bool { return name == "metadata" })
	return &top
}

type inliner struct {
	apimodel.Description
	within []string
}

const quantityPattern = `^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$`

func (in inliner) definition(name string) spec.Schema {
	s := in.Definition(name)
	switch builtin := apimodel.Declared(name); {
	case slices.Contains(in.within, name), builtin != nil && builtin.Type == apimodel.Object && strings.Contains(name, ".apimachinery.") && len(builtin.Fields) == 0:
		s = new(spec.Schema).Typed("object", "")
		s.AddExtension(apimodel.PreserveExtension, true)
	case builtin != nil && builtin.Type == apimodel.Quantity:
		s = new(spec.Schema).Typed("string", string(apimodel.IntOrString)).WithPattern(quantityPattern)
	case name == apimodel.Meta+"Condition":
		s = new(apimodel.Copy(s, func(*spec.Schema) {}))
		limitCondition(s.Properties)
	}
	in.within = append(slices.Clip(in.within), name)
	goDefaults := in.GoDefaults || in.Own[name] == nil
	return apimodel.Copy(s, func(part *spec.Schema) {
		if goDefaults && apimodel.IsGoZero(part.Default) {
			part.Default = nil // it would be held to the schema, and would stand in for a required field
		}
		if referenced := apimodel.Referenced(part); referenced != "" {
			overlay(part, in.definition(referenced))
		}
		restrict(part)
	})
}

// limitCondition adds what the markers of metav1.Condition say, which a server's OpenAPI leaves out.
func limitCondition(fields map[string]spec.Schema) {
	fields["type"] = *new(fields["type"]).WithMaxLength(316).
		WithPattern(`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`)
	fields["status"] = *new(fields["status"]).WithEnum("True", "False", "Unknown")
	fields["observedGeneration"] = *new(fields["observedGeneration"]).WithMinimum(0, false)
	fields["reason"] = *new(fields["reason"]).WithMinLength(1).WithMaxLength(1024).WithPattern(`^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$`)
	fields["message"] = *new(fields["message"]).WithMaxLength(32768)
}

// overlay replaces a reference with its definition, and keeps what the field says beside it.
func overlay(field *spec.Schema, definition spec.Schema) {
	definition.Description, definition.Default = cmp.Or(field.Description, definition.Description), field.Default
	for name, value := range field.Extensions {
		if name == apimodel.RulesExtension {
			var inner, outer []any
			_, _ = definition.Extensions.GetObject(name, &inner), field.Extensions.GetObject(name, &outer) // the server judges them
			value = append(inner, outer...)
		}
		definition.AddExtension(name, value)
	}
	*field = definition
}

// restrict respells what a structural schema says otherwise. Its parts are restricted already.
func restrict(s *spec.Schema) {
	switch {
	case s.Format == string(apimodel.IntOrString), apimodel.Has(s, apimodel.IntOrStringExtension), len(s.Type) == 0 && len(s.OneOf) == 2 && s.OneOf[0].Type != nil:
		s.Type, s.Format, s.OneOf = nil, "", nil
		s.AnyOf = []spec.Schema{*new(spec.Schema).Typed("integer", ""), *spec.StringProperty()}
		s.AddExtension(apimodel.IntOrStringExtension, true)
	case reflect.DeepEqual(s.SchemaProps, spec.SchemaProps{Description: s.Description, Default: s.Default}):
		s.AddExtension(apimodel.PreserveExtension, true)
	case s.Items != nil && s.Items.Schema != nil:
		items := s.Items.Schema
		if listType, _ := s.Extensions.GetString(apimodel.ListTypeExtension); listType == "set" && (items.Type.Contains("object") || items.Type.Contains("array")) {
			s.AddExtension(apimodel.ListTypeExtension, "atomic")
		}
		for _, key := range apimodel.ListKeys(s) {
			if items.Properties[key].Default == nil && !slices.Contains(items.Required, key) {
				items.Required = append(items.Required, key) // no item may lack a key
			}
		}
	}
}
