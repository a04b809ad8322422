package celenv

import (
	"regexp/syntax"
	"sync"
	"unicode"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/kubevet/kubevet/featuregates"
)

// An Estimator says beforehand how much work it is to compile expressions. Their
// length does not tell: each ".map(a, {a: a})" doubles the type of a list, and
// with it the time to check it. The zero value is ready for use.
type Estimator struct {
	variables map[string]int // the sizes of the types of a policy's variables

	// These are about the expression at hand.
	generic, work int
	bound         map[string]int // the sizes of the types of the variables of macros
}

// hugeType is a size of a type that is beyond any limit. It keeps the sums from overflowing.
const hugeType = 1 << 12

// Work returns the work of compiling an expression. The unit is about a
// microsecond, and the factors are measured on cel-go.
func (e *Estimator) Work(expression string) int { return e.Variable("", expression) }

// Variable is [Estimator.Work] for an expression that later ones know as "variables.name".
func (e *Estimator) Variable(name, expression string) int {
	e.generic, e.work, e.bound = 0, 200+len(expression)/2, map[string]int{}
	for _, r := range expression { // the parser is slow on every operator and bracket
		if unicode.IsPunct(r) || unicode.IsSymbol(r) {
			e.work += 25
		}
	}
	tree, issues := anyDialect().Parse(expression)
	if issues.Err() != nil {
		return e.work
	}
	if size := e.typeSize(tree.NativeRep().Expr()); name != "" {
		if e.variables == nil {
			e.variables = map[string]int{}
		}
		e.variables[name] = max(e.variables[name], size)
	}
	// At each call, the checker copies what it knows about all the calls before it.
	return e.work + e.generic*e.generic/4
}

// anyDialect has the macros and the syntax of every release.
var anyDialect = sync.OnceValue(func() *cel.Env {
	return WithoutAuthorizer(featuregates.Newest, true).Base().NewExpressionsEnv()
})

// typeSize returns at least the number of parts of an expression's type, such as 3
// for map(string, int), and adds up the work.
func (e *Estimator) typeSize(expr ast.Expr) int {
	size := 1
	switch expr.Kind() {
	case ast.IdentKind:
		size = max(size, e.bound[expr.AsIdent()])
	case ast.SelectKind:
		size = e.typeSize(expr.AsSelect().Operand())
		if expr.AsSelect().Operand().AsIdent() == "variables" {
			size = max(size, e.variables[expr.AsSelect().FieldName()])
		}
	case ast.CallKind:
		size = e.callSize(expr.AsCall())
	case ast.ListKind:
		size += e.largest(expr.AsList().Elements()...)
		if expr.AsList().Size() == 0 {
			e.generic++
		}
	case ast.MapKind:
		keys, values := 1, 1
		for _, entry := range expr.AsMap().Entries() {
			keys, values = max(keys, e.typeSize(entry.AsMapEntry().Key())), max(values, e.typeSize(entry.AsMapEntry().Value()))
		}
		size += keys + values
		if expr.AsMap().Size() == 0 {
			e.generic += 2
		}
	case ast.StructKind:
		for _, field := range expr.AsStruct().Fields() {
			e.typeSize(field.AsStructField().Value())
		}
	case ast.ComprehensionKind:
		size = e.loopSize(expr.AsComprehension())
	}
	size = min(size, hugeType)
	e.work += size * size / 2 // the checker prints a type, and each of its parts, to look it up
	return size
}

func (e *Estimator) largest(exprs ...ast.Expr) int {
	size := 1
	for _, expr := range exprs {
		size = max(size, e.typeSize(expr))
	}
	return size
}

func (e *Estimator) callSize(call ast.CallExpr) int {
	size := e.largest(call.Args()...)
	if call.IsMemberFunction() {
		size = max(size, e.typeSize(call.Target()))
	}
	e.generic++
	switch call.FunctionName() {
	case operators.Index, operators.OptIndex:
		e.generic += 2 // these have several generic overloads
	case operators.OptSelect:
		name, _ := call.Args()[1].AsLiteral().Value().(string)
		return max(size, e.variables[name]) + 1
	case "of", "ofNonZeroValue":
		return size + 1
	case "cel.@mapInsert": // from transformMap, whose keys and values are the other two arguments
		return 2*size + 1
	case "matches", "find", "findAll":
		for _, arg := range call.Args() {
			e.work += patternSize(arg)
		}
	}
	return size
}

func (e *Estimator) loopSize(loop ast.ComprehensionExpr) int {
	item, result := max(e.typeSize(loop.IterRange())-1, 1), e.typeSize(loop.AccuInit())
	for name, size := range map[string]int{loop.IterVar(): item, loop.IterVar2(): item, loop.AccuVar(): result} {
		defer func(outer int) { e.bound[name] = outer }(e.bound[name])
		e.bound[name] = size
	}
	e.typeSize(loop.LoopCondition())
	e.bound[loop.AccuVar()] = max(result, e.typeSize(loop.LoopStep()))
	return e.typeSize(loop.Result())
}

// patternSize returns the size of a constant regular expression with its
// repetitions written out, which is how it is compiled.
func patternSize(arg ast.Expr) int {
	if arg.Kind() != ast.LiteralKind {
		return 0
	}
	text, _ := arg.AsLiteral().Value().(string)
	pattern, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return 0
	}
	return expandedSize(pattern)
}

func expandedSize(pattern *syntax.Regexp) int {
	size := 1
	if pattern.Op == syntax.OpLiteral {
		size = len(pattern.Rune)
	}
	for _, part := range pattern.Sub {
		size += expandedSize(part)
	}
	return size * max(pattern.Min, pattern.Max, 1)
}
