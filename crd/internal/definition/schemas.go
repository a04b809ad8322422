package definition

import (
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	. "github.com/kubevet/kubevet/validation"
)

// A visitor may change what a schema's lists hold, but not the schema itself.
type visitor func(c Cursor, schema *v1.JSONSchemaProps)

// eachSchema visits every schema of every version, at any depth.
func eachSchema(c Cursor, obj *crd, visit visitor) {
	for i := range obj.Spec.Versions {
		if schema := obj.Spec.Versions[i].Schema; schema != nil {
			visit.walk(c.Field("spec").Field("versions").Index(i).Field("schema").Field("openAPIV3Schema"), schema.OpenAPIV3Schema)
		}
	}
}

func (visit visitor) walk(c Cursor, schema *v1.JSONSchemaProps) {
	if schema == nil {
		return
	}
	visit(c, schema)
	for name, property := range schema.Properties {
		visit.walk(c.Field("properties").Key(name), &property)
	}
	if schema.Items != nil {
		visit.walk(c.Field("items"), schema.Items.Schema)
	}
	if schema.AdditionalProperties != nil {
		visit.walk(c.Field("additionalProperties"), schema.AdditionalProperties.Schema)
	}
	visit.walk(c.Field("not"), schema.Not)
	visit.walkAll(c.Field("allOf"), schema.AllOf)
	visit.walkAll(c.Field("anyOf"), schema.AnyOf)
	visit.walkAll(c.Field("oneOf"), schema.OneOf)
}

func (visit visitor) walkAll(c Cursor, schemas []v1.JSONSchemaProps) {
	for i := range schemas {
		visit.walk(c.Index(i), &schemas[i])
	}
}
