package apimodel

import (
	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
)

// MergeSchema returns the structured-merge-diff schema of the named definitions
// and all that they refer to. The caller owns the result.
func (m *Model) MergeSchema(names ...string) (*schema.Schema, error) {
	ref := func(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + name) }
	schemas := map[string]*spec.Schema{}
	for name, d := range Closure(m.Definition, names...) {
		schemas[name] = new(d.Schema(ref))
	}
	return schemaconv.ToSchemaFromOpenAPI(schemas, false)
}
