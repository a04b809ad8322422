package apimodel

import (
	"slices"

	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// MergeSchema returns the structured-merge-diff schema of the named definitions and all
// that they refer to, which are the model's or among own. The caller owns the result.
func (m *Model) MergeSchema(own map[string]*spec.Schema, names ...string) (*schema.Schema, error) {
	schemas := map[string]*spec.Schema{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		switch d := m.Definition(name); {
		case schemas[name] != nil:
		case d != nil:
			schemas[name], queue = new(d.Schema(Ref)), append(queue, d.References()...)
		case own[name] != nil:
			schemas[name], queue = own[name], append(queue, References(own[name])...)
		}
	}
	return schemaconv.ToSchemaFromOpenAPI(schemas, false)
}

// MergeType returns a definition's type for structured-merge-diff. Values can be
// merged only if they have the very same schema, so it is built once.
func (m *Model) MergeType(name string) (typed.ParseableType, error) {
	t, ok := m.mergeTypes.Load(name)
	if !ok {
		types, err := m.MergeSchema(nil, name)
		if err != nil {
			return typed.ParseableType{}, err
		}
		t, _ = m.mergeTypes.LoadOrStore(name, typed.ParseableType{Schema: types, TypeRef: schema.TypeRef{NamedType: &name}})
	}
	return t.(typed.ParseableType), nil
}
