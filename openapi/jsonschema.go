package openapi

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

const (
	draft7          = "http://json-schema.org/draft-07/schema#"
	definitionsFile = "_definitions.json"
)

// JSONSchema returns a kind's schema in JSON Schema draft 7. It refers to no
// other file, and refuses unknown fields. Like the server, it takes null for any
// optional field, and the empty string for an optional enum.
func (s *Spec) JSONSchema(kind schema.GroupVersionKind) (*spec.Schema, error) {
	name, err := s.definitionOf(kind)
	if err != nil {
		return nil, err
	}
	w := &schemaWriter{spec: s, inline: true, referenced: spec.Definitions{}}
	root := w.kind(name, kind)
	root.Schema, root.Definitions = draft7, w.referenced
	return &root, nil
}

// JSONSchemaFiles returns, by file name, the contents of a folder for kubeconform
// and yaml-language-server: the [Spec.JSONSchema] of each kind, named as in
// "deployment-apps-v1.json", and "all.json", which with "_definitions.json" fits
// an object of any kind. It covers the given API versions, or else all.
func (s *Spec) JSONSchemaFiles(versions ...schema.GroupVersion) (map[string][]byte, error) {
	versions, err := s.servedOrAll(versions)
	if err != nil {
		return nil, err
	}
	shared := &schemaWriter{spec: s, referenced: spec.Definitions{}}
	all := &spec.Schema{SchemaProps: spec.SchemaProps{Schema: draft7}}
	schemas := map[string]*spec.Schema{"all.json": all, definitionsFile: {SchemaProps: spec.SchemaProps{Schema: draft7, Definitions: shared.referenced}}}
	for _, kind := range s.Kinds() {
		if !slices.Contains(versions, kind.GroupVersion()) {
			continue
		}
		if schemas[fileName(kind)], err = s.JSONSchema(kind); err != nil {
			return nil, err
		}
		// A kind is embedded in others without its apiVersion, so its whole object has a name of its own.
		name := s.nameOf(kind)
		shared.referenced[name+".object"] = shared.kind(name, kind)
		all.OneOf = append(all.OneOf, *spec.RefSchema(definitionsFile + "#/definitions/" + name + ".object"))
	}
	files := map[string][]byte{}
	for name, schema := range schemas {
		if files[name], err = json.Marshal(schema); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func fileName(kind schema.GroupVersionKind) string {
	label, _, _ := strings.Cut(kind.Group, ".")
	return strings.ToLower(strings.TrimSuffix(kind.Kind+"-"+label, "-") + "-" + kind.Version + ".json")
}

// A schemaWriter turns OpenAPI definitions into strict JSON Schema.
type schemaWriter struct {
	spec       *Spec
	inline     bool     // write a definition out wherever it is used, unless it holds itself
	within     []string // the definitions that are being written
	referenced spec.Definitions
}

func (w *schemaWriter) kind(name string, kind schema.GroupVersionKind) spec.Schema {
	root := w.definition(name)
	for field, value := range map[string]string{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind} {
		property := root.Properties[field]
		property.Type, property.Enum = []string{"string"}, []any{value}
		root.Properties[field] = property
	}
	root.Required = append([]string{"apiVersion", "kind"}, root.Required...)
	root.AddExtension(apimodel.KindExtension, []any{kindExtension(kind)})
	return root
}

func (w *schemaWriter) definition(name string) spec.Schema {
	w.within = append(w.within, name)
	defer func() { w.within = w.within[:len(w.within)-1] }()

	d := w.spec.published(name)
	if d == nil {
		own, _ := w.spec.own.definition(name, apimodel.Ref)
		return w.value(own.Schema, false)
	}
	s := w.spec.schema(d, apimodel.Ref)
	if oneOf := d.Type.OneOf(); oneOf != nil {
		s.Type, s.Format = oneOf, ""
	}
	// The few types with no fields at all are either empty or, as RawExtension is, open.
	if len(d.Fields) > 0 || d.Type == apimodel.Object && strings.HasPrefix(name, "io.k8s.api.") {
		w.closeObject(&s)
	}
	return s
}

// closeObject writes the fields of a struct, and refuses any others.
func (w *schemaWriter) closeObject(s *spec.Schema) {
	for name, property := range s.Properties {
		// The server gives a field its default before it looks for it.
		if property.Default != nil && !apimodel.IsGoZero(property.Default) && w.spec.own.definitions[w.within[len(w.within)-1]] != nil {
			s.Required = slices.DeleteFunc(s.Required, func(required string) bool { return required == name })
		}
		s.Properties[name] = w.value(property, !slices.Contains(s.Required, name))
	}
	if !apimodel.Has(s, apimodel.PreserveExtension) {
		s.AdditionalProperties = &spec.SchemaOrBool{Allows: false}
	}
}

// inDraft7 respells what OpenAPI says otherwise. Only your own kinds have any of it.
func inDraft7(s *spec.Schema) {
	if apimodel.Has(s, apimodel.IntOrStringExtension) {
		s.Type = apimodel.IntOrString.OneOf()
	}
	if s.Nullable && len(s.Type) > 0 {
		s.Type, s.Nullable = append(s.Type, "null"), false
	}
	exclusive := map[string]any{}
	if s.ExclusiveMinimum && s.Minimum != nil {
		exclusive["exclusiveMinimum"], s.Minimum = *s.Minimum, nil
	}
	if s.ExclusiveMaximum && s.Maximum != nil {
		exclusive["exclusiveMaximum"], s.Maximum = *s.Maximum, nil
	}
	if s.ExclusiveMinimum, s.ExclusiveMaximum = false, false; len(exclusive) > 0 {
		s.ExtraProps = exclusive
	}
}

func (w *schemaWriter) value(s spec.Schema, optional bool) spec.Schema {
	if inDraft7(&s); apimodel.IsGoZero(s.Default) {
		s.Default = nil // Go's, not the API's
	}
	if ref := s.Ref.String(); ref != "" {
		name := path.Base(ref)
		if !w.inline || slices.Contains(w.within, name) {
			w.reference(name)
			return s
		}
		field := s
		s = w.definition(name)
		if s.Default = field.Default; field.Description != "" {
			s.Description = field.Description
		}
		for key, value := range field.Extensions {
			s.AddExtension(key, value)
		}
	} else if s.Items != nil && s.Items.Schema != nil {
		*s.Items.Schema = w.value(*s.Items.Schema, false)
	} else if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		*s.AdditionalProperties.Schema = w.value(*s.AdditionalProperties.Schema, true)
	} else if s.AdditionalProperties == nil && s.Type.Contains("object") {
		w.closeObject(&s)
	}
	if optional {
		allowAbsence(&s)
	}
	return s
}

func (w *schemaWriter) reference(name string) {
	if _, ok := w.referenced[name]; ok {
		return
	}
	w.referenced[name] = spec.Schema{} // ends the recursion
	s := w.definition(name)
	allowAbsence(&s)
	w.referenced[name] = s
}

func allowAbsence(s *spec.Schema) {
	if len(s.Type) > 0 && !s.Type.Contains("null") {
		s.Type = append(s.Type, "null")
	}
	if s.Enum != nil && !slices.Contains(s.Enum, "") {
		s.Enum = append(s.Enum, "")
	}
	if s.Enum != nil {
		s.Enum = append(s.Enum, nil)
	}
}
