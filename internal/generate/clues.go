package generate

import (
	"fmt"
	"slices"
	"sync"

	celcommon "github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"github.com/kubevet/kubevet/internal/patterns"
)

// A clue is what a CEL rule suggests for a field: a value to try, or a size.
type clue struct {
	value any
	sized bool
}

// clues holds those of some rules, by the name of the field. The empty name is the
// value that has the rules. A field that a rule only names has an entry too.
type clues map[string][]clue

// The parser has no macros, so all() and exists() stay plain calls.
var celParser = sync.OnceValues(func() (*parser.Parser, error) { return parser.NewParser(parser.EnableOptionalSyntax(true)) })

func (c clues) read(rule string) {
	const longestRule = 10_000
	if p, err := celParser(); err == nil && len(rule) < longestRule {
		if parsed, issues := p.Parse(celcommon.NewTextSource(rule)); len(issues.GetErrors()) == 0 {
			r := ruleReader{c, map[string]string{"self": "", "oldSelf": ""}}
			ast.PreOrderVisit(parsed.Expr(), ast.NewExprVisitor(r.visit))
		}
	}
}

type ruleReader struct {
	clues
	variables map[string]string // the field that each stands for
}

func (r ruleReader) visit(e ast.Expr) {
	if name, _, isField := r.fieldOf(e); isField && r.clues[name] == nil {
		r.clues[name] = []clue{}
	}
	if e.Kind() != ast.CallKind {
		return
	}
	call := e.AsCall()
	function, operands := call.FunctionName(), call.Args()
	if call.IsMemberFunction() {
		operands = append([]ast.Expr{call.Target()}, operands...)
	}
	for i, operand := range operands {
		name, sized, isField := r.fieldOf(operand)
		if !isField {
			continue
		}
		if i == 0 && len(operands) > 2 && operands[1].Kind() == ast.IdentKind { // as in self.ports.all(p, ...)
			r.variables[operands[1].AsIdent()] = name
		}
		values := words().formats[function]
		for _, other := range operands {
			for _, literal := range literalsOf(other) {
				values = append(slices.Clip(values), suggested(function, literal)...)
			}
		}
		for _, value := range values {
			r.clues[name] = append(r.clues[name], clue{value, sized})
		}
	}
}

// fieldOf returns the field that an expression is about, and whether it is about its size.
func (r ruleReader) fieldOf(e ast.Expr) (name string, sized, ok bool) {
	switch e.Kind() {
	case ast.IdentKind:
		name, ok = r.variables[e.AsIdent()]
	case ast.SelectKind:
		name, ok = apiservercel.Unescape(e.AsSelect().FieldName())
	case ast.CallKind:
		call := e.AsCall()
		switch function := call.FunctionName(); {
		case function == operators.OptSelect:
			name, ok = apiservercel.Unescape(fmt.Sprint(call.Args()[1].AsLiteral().Value()))
		case call.IsMemberFunction():
			name, sized, ok = r.fieldOf(call.Target())
		case len(call.Args()) == 1 && function != operators.LogicalNot, function == operators.Index:
			name, sized, ok = r.fieldOf(call.Args()[0])
		}
		sized = sized || call.FunctionName() == "size"
	}
	return name, sized, ok
}

// literalsOf returns the constants that an expression is, lists, or converts, as in duration("1h").
func literalsOf(e ast.Expr) (literals []any) {
	switch e.Kind() {
	case ast.LiteralKind:
		return []any{e.AsLiteral().Value()}
	case ast.ListKind:
		for _, item := range e.AsList().Elements() {
			literals = append(literals, literalsOf(item)...)
		}
	case ast.CallKind:
		if call := e.AsCall(); len(call.Args()) == 1 && !call.IsMemberFunction() {
			return literalsOf(call.Args()[0])
		}
	}
	return literals
}

// suggested returns values that are likely to turn the outcome of a function that is called with a literal.
func suggested(function string, literal any) (values []any) {
	switch literal := literal.(type) {
	case int64:
		return []any{literal - 1, literal, literal + 1}
	case float64:
		return []any{literal - 0.5, literal, literal + 0.5}
	case string:
		switch function {
		case operators.OptSelect:
		case "matches":
			return anys(patterns.Samples(literal, 6, 0))
		case "startsWith":
			return []any{literal + "web", literal + "example.com"}
		case "endsWith":
			return []any{"web" + literal}
		case "contains", "split":
			return []any{"web" + literal + "db"}
		default:
			return []any{literal}
		}
	}
	return nil
}

func anys[T any](values []T) (all []any) {
	for _, value := range values {
		all = append(all, value)
	}
	return all
}
