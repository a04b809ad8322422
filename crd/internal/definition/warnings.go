package definition

import (
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/celenv"
	. "github.com/kubevet/kubevet/validation"
)

// warnings names each ignored format and each kind of unworkable set once for
// every place, unless the old object had it already.
func warnings(c Cursor, obj, old *crd) {
	var formats, sets Seen[string]
	if old != nil {
		eachSchema(c, old, func(c Cursor, schema *v1.JSONSchemaProps) {
			formats.Add(ignoredFormat(c, schema))
			sets.Add(compositeSetItems(schema))
		})
	}
	eachSchema(c, obj, func(c Cursor, schema *v1.JSONSchemaProps) {
		if format := ignoredFormat(c, schema); format != "" && !formats.Has(format) {
			c.Field("format").Warn("crd.unknownFormat", "this release knows no format %q for this type, so values are not held to it", format)
		}
		if items := compositeSetItems(schema); items != "" && !sets.Has(items) && c.Since(featuregates.V1_37) {
			c.Field("x-kubernetes-list-type").Warn("crd.compositeSet", "apply and CEL rules cannot handle a set of %ss; make the list a map, or atomic", items)
		}
	})
}

// ignoredFormat returns the schema's format if the release warns that it does not check it.
func ignoredFormat(c Cursor, schema *v1.JSONSchemaProps) string {
	if schema.Format == "" || c.Before(featuregates.V1_34) || c.Before(featuregates.V1_36) && schema.Type != "string" {
		return ""
	}
	probe := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{schema.Type}, Format: schema.Format}}
	if len(validation.GetUnrecognizedFormats(probe, celenv.Compatibility(c.Request().Gates.Release()))) == 0 {
		return ""
	}
	return schema.Format
}

// compositeSetItems returns the type of a set's items, if they are objects or arrays.
func compositeSetItems(schema *v1.JSONSchemaProps) string {
	if schema.XListType == nil || *schema.XListType != "set" || schema.Items == nil || schema.Items.Schema == nil {
		return ""
	}
	if items := schema.Items.Schema.Type; items == "object" || items == "array" {
		return items
	}
	return ""
}
