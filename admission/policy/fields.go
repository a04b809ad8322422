package policy

import (
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/cel/environment"
)

// A path is the steps to a field of the object, such as ".metadata", ".labels" and "[team]".
type path []string

// A reading is what an expression reads of the object.
type reading struct {
	// is leads to the field that is the expression's value, if one is.
	is      path
	isField bool
	besides []path
}

func (r reading) all() []path {
	if r.isField {
		return append(slices.Clip(r.besides), r.is)
	}
	return r.besides
}

// fieldsOf returns, for each validation, the deepest field that holds all that it reads of the object.
// That is empty if there is none.
func fieldsOf(s *scope, text expressions) []string {
	variables, parser := variableReadings{}, must(s.Env(environment.NewExpressions))
	read := func(expression string) reading {
		tree, issues := parser.Parse(expression)
		if issues.Err() != nil {
			return reading{}
		}
		return variables.read(ast.NavigateAST(tree.NativeRep()))
	}
	for _, v := range text.Variables {
		variables[v.Name] = read(v.Expression)
	}
	fields := make([]string, len(text.Validations))
	for i, v := range text.Validations {
		fields[i] = strings.TrimPrefix(strings.Join(common(read(v.Expression).all()), ""), ".")
	}
	return fields
}

// common leaves out a path that only leads to another, as a has() before it does, and the kind, which nobody would change.
func common(paths []path) (shared path) {
	first := true
	for _, p := range paths {
		leadsOn := slices.ContainsFunc(paths, func(other path) bool { return len(other) > len(p) && slices.Equal(other[:len(p)], p) })
		if leadsOn || slices.Equal(p, path{".kind"}) || slices.Equal(p, path{".apiVersion"}) {
			continue
		}
		if first {
			shared, first = p, false
		}
		for len(shared) > len(p) || !slices.Equal(shared, p[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared
}

type variableReadings map[string]reading

func (v variableReadings) read(e ast.Expr) (r reading) {
	if e.AsIdent() == admissioncel.ObjectVarName {
		return reading{isField: true}
	}
	if operand, step := stepOf(e); operand != nil {
		if operand.AsIdent() == admissioncel.VariableVarName {
			return v[strings.TrimPrefix(step, ".")]
		}
		r = v.read(operand)
		r.is = append(slices.Clip(r.is), step)
		return r
	}
	for _, child := range e.(ast.NavigableExpr).Children() {
		for _, p := range v.read(child).all() {
			if !slices.ContainsFunc(r.besides, func(other path) bool { return slices.Equal(other, p) }) {
				r.besides = append(r.besides, p)
			}
		}
	}
	return r
}

// stepOf takes apart a.b, a.?b, a['b'] and a[?'b'], or returns nil.
func stepOf(e ast.Expr) (operand ast.Expr, step string) {
	if e.Kind() == ast.SelectKind {
		return e.AsSelect().Operand(), "." + e.AsSelect().FieldName()
	}
	if args := e.AsCall().Args(); len(args) == 2 {
		key, isText := args[1].AsLiteral().(types.String)
		switch function := e.AsCall().FunctionName(); {
		case isText && function == operators.OptSelect:
			return args[0], "." + string(key)
		case isText && (function == operators.Index || function == operators.OptIndex):
			return args[0], "[" + string(key) + "]"
		}
	}
	return nil, ""
}
