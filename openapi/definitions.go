package openapi

import (
	"maps"
	"slices"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/types"
)

// GatesExtension lists, on a gated field, the feature gates that it needs.
const GatesExtension = "x-kubevet-feature-gates"

// GetOpenAPIDefinitions is [Spec.Definitions] for the newest release. It is a
// [common.GetOpenAPIDefinitions], as k8s.io/apiserver's configuration expects.
func GetOpenAPIDefinitions(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
	return newSpec(Config{}, types.API{}).Definitions(ref)
}

// Definitions returns every type of k8s.io/api and apimachinery, served or not, under
// the name that its OpenAPIModelName method returns, and the types of the Config's Kinds.
func (s *Spec) Definitions(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
	return s.definitions(ref, slices.AppendSeq(apimodel.Names(), maps.Keys(s.own.definitions)))
}

// definitions returns the named definitions and all that they refer to.
func (s *Spec) definitions(ref common.ReferenceCallback, names []string) map[string]common.OpenAPIDefinition {
	all := map[string]common.OpenAPIDefinition{}
	for ; len(names) > 0; names = names[1:] {
		if _, done := all[names[0]]; done {
			continue
		}
		if definition, ok := s.definition(names[0], ref); ok {
			all[names[0]], names = definition, append(names, definition.Dependencies...)
		}
	}
	return all
}

func (s *Spec) definition(name string, ref common.ReferenceCallback) (_ common.OpenAPIDefinition, ok bool) {
	d := s.published(name)
	if d == nil {
		return s.own.definition(name, ref)
	}
	definition := common.OpenAPIDefinition{Schema: s.schema(d, ref), Dependencies: d.References()}
	if oneOf := d.Type.OneOf(); oneOf != nil {
		v3 := common.OpenAPIDefinition{Schema: s.schema(d, ref)}
		v3.Schema.Type, v3.Schema.OneOf = nil, common.GenerateOpenAPIV3OneOfSchema(oneOf)
		definition = common.EmbedOpenAPIDefinitionIntoV2Extension(v3, definition)
	}
	return definition, true
}

// published returns a definition with the fields that the documents show, or nil.
func (s *Spec) published(name string) *apimodel.Definition {
	d := s.model.Definition(name)
	if d == nil || !s.config.OmitDisabledFields {
		return d
	}
	enabled := *d
	enabled.Fields = slices.DeleteFunc(slices.Clone(d.Fields), func(f apimodel.Field) bool {
		return slices.ContainsFunc(s.gated()[fieldName{name, f.Name}], func(gate featuregates.Gate) bool { return !s.config.Gates.Enabled(gate) })
	})
	return &enabled
}

// schema returns a definition with its descriptions and gates.
func (s *Spec) schema(d *apimodel.Definition, ref common.ReferenceCallback) spec.Schema {
	schema := d.Schema(ref)
	schema.Description = descriptions()[fieldName{d.Name, ""}]
	for name, property := range schema.Properties {
		property.Description = descriptions()[fieldName{d.Name, name}]
		var gates []any
		for _, gate := range s.gated()[fieldName{d.Name, name}] {
			gates = append(gates, gate.String())
		}
		if gates != nil {
			property.AddExtension(GatesExtension, gates)
		}
		schema.Properties[name] = property
	}
	return schema
}

// A fieldName is a field of a definition, or with no field the definition itself.
type fieldName struct{ definition, field string }
