package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// primitives gives each Go primitive its type and, as JSON, its zero value.
var primitives = map[string]struct {
	typ  apimodel.Type
	zero string
}{
	"bool": {apimodel.Boolean, "false"}, "string": {apimodel.String, `""`}, "float64": {apimodel.Double, "0"},
	"int": {apimodel.Int32, "0"}, "int32": {apimodel.Int32, "0"}, "int64": {apimodel.Int64, "0"},
	"uint32": {apimodel.Int64, "0"}, "uint64": {apimodel.Int64, "0"},
}

// A shape is what a field's Go type says about the field.
type shape struct {
	typ    apimodel.Type
	enum   []string
	zero   string // as JSON; "" where the zero value is null
	marked string // the type's own +default
}

func (s *source) shapeOf(in scope, typ ast.Expr) (shape, error) {
	switch typ := typ.(type) {
	case *ast.StarExpr:
		elem, err := s.shapeOf(in, typ.X)
		elem.zero = ""
		return elem, err
	case *ast.ArrayType:
		if types.ExprString(typ.Elt) == "byte" {
			return shape{typ: apimodel.Bytes}, nil
		}
		elem, err := s.shapeOf(in, typ.Elt)
		return shape{typ: apimodel.ListOf(elem.typ), enum: elem.enum}, err
	case *ast.InterfaceType:
		return shape{typ: apimodel.Any}, nil
	case *ast.MapType:
		elem, err := s.shapeOf(in, typ.Value)
		return shape{typ: apimodel.MapOf(elem.typ), enum: elem.enum}, err
	}
	if p, ok := primitives[types.ExprString(typ)]; ok {
		return shape{typ: p.typ, zero: p.zero}, nil
	}
	t := s.named(in, typ)
	if t == nil {
		return shape{}, fmt.Errorf("the type %s is not declared in any package that is read", types.ExprString(typ))
	}
	if s.structOf(t) != nil {
		if ownEncodings[t.modelName()] != "" {
			return shape{typ: apimodel.Type(t.modelName())}, nil
		}
		return shape{typ: apimodel.Type(t.modelName()), zero: "{}"}, nil
	}
	underlying, err := s.shapeOf(t.scope, t.spec.Type)
	underlying.marked = t.markers.value("default")
	if t.markers.has("enum") {
		underlying.enum = s.enum(t)
	}
	return underlying, err
}

// enum returns the values of the constants of a type, sorted.
func (s *source) enum(t *goType) (values []string) {
	for _, c := range s.constants {
		if text, typ, ok := s.evaluate(c.scope, c.typ, c.value); ok && typ == t {
			values = append(values, text)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
