package apimodel

import (
	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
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

// MergeType returns a definition's type for structured-merge-diff. Values can be
// merged only if they have the very same schema, so it is built once.
func (m *Model) MergeType(name string) (typed.ParseableType, error) {
	t, ok := m.mergeTypes.Load(name)
	if !ok {
		types, err := m.MergeSchema(name)
		if err != nil {
			return typed.ParseableType{}, err
		}
		t, _ = m.mergeTypes.LoadOrStore(name, typed.ParseableType{Schema: types, TypeRef: schema.TypeRef{NamedType: &name}})
	}
	return t.(typed.ParseableType), nil
}
