package admissionregistration

import (
	"strings"

	"github.com/google/cel-go/cel"
	api "k8s.io/api/admissionregistration/v1"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubevet/kubevet/internal/kube/celenv"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// A scope is what the expressions of one policy can refer to.
type scope struct {
	at        Cursor // the variables
	inputs    admissioncel.OptionalVariableDeclarations
	variables []api.Variable
	mutating  bool                  // such a policy declares "variables" even if it has none
	declared  map[bool]declarations // by whether they are for stored expressions
}

// declarations are a compiler that knows a policy's variables, and what came of compiling each.
type declarations struct {
	admissioncel.Compiler
	results   []admissioncel.CompilationResult
	estimator celenv.Estimator
}

func newScope(c Cursor, variables []api.Variable, params *api.ParamKind, mutating bool) *scope {
	return &scope{
		at: c.Field("variables"), variables: variables, mutating: mutating, declared: map[bool]declarations{},
		inputs: admissioncel.OptionalVariableDeclarations{HasParams: params != nil, HasAuthorizer: true},
	}
}

// checkVariables takes a variable for a stored expression only if old had it as
// a validation, as the server does.
func (s *scope) checkVariables(oldValidations *Seen[string]) {
	for i, variable := range s.variables {
		c := s.at.Index(i)
		if Required(c.Field("name"), strings.TrimSpace(variable.Name)) {
			Is(c.Field("name"), variable.Name, celIdentifier)
		}
		if text := variable.Expression; Required(c.Field("expression"), strings.TrimSpace(text)) {
			report(c.Field("expression"), text, s.compiler(oldValidations.Has(text)).results[i])
		}
	}
}

// compiler returns the compiler for a new expression, or for one that is stored already.
func (s *scope) compiler(stored bool) declarations {
	if _, ok := s.declared[stored]; !ok {
		s.declared[stored] = s.declare(celenv.For(s.at.Request().Gates, stored))
	}
	return s.declared[stored]
}

// declare compiles the variables in order, each seeing those before it.
func (s *scope) declare(dialect celenv.Dialect) declarations {
	switch {
	case len(s.variables) > 0:
	case s.mutating:
		return declarations{Compiler: sharedCompilers(dialect).noVariables()}
	default:
		return declarations{Compiler: sharedCompilers(dialect).plain()}
	}
	compiler, results := newComposited(dialect), make([]admissioncel.CompilationResult, len(s.variables))
	var estimator celenv.Estimator
	for i, variable := range s.variables {
		if strings.TrimSpace(variable.Expression) != "" {
			pass.SpendOnCEL(s.at.Index(i).Field("expression"), estimator.Variable(variable.Name, variable.Expression))
			e := &expression{name: variable.Name, text: variable.Expression, results: []*cel.Type{cel.AnyType}}
			results[i] = compiler.CompileAndStoreVariable(e, s.inputs, environment.NewExpressions)
		}
	}
	return declarations{compiler, results, estimator}
}

var celIdentifier = &Format{
	Rule: "policy.variableName",
	Want: "letters, digits and '_', with no digit first, and not a reserved word of CEL",
	Valid: func(name string) bool {
		escaped, _ := apiservercel.Escape(name) // which wraps just the reserved words
		return CIdentifier.Valid(name) && escaped != "__"+name+"__"
	},
}
