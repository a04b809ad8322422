package admissionregistration

import (
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubevet/kubevet/internal/kube/celenv"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// An expression is what the compilers take.
type expression struct {
	name, text string
	results    []*cel.Type
}

func (e *expression) GetName() string          { return e.name }
func (e *expression) GetExpression() string    { return e.text }
func (e *expression) ReturnTypes() []*cel.Type { return e.results }

// compile checks that a text is CEL over the inputs, with one of the result types.
func compile(c Cursor, compiler declarations, inputs admissioncel.OptionalVariableDeclarations, text string, results ...*cel.Type) {
	pass.SpendOnCEL(c, compiler.estimator.Work(text))
	report(c, text, compiler.CompileCELExpression(&expression{text: text, results: results}, inputs, environment.NewExpressions))
}

func report(c Cursor, text string, result admissioncel.CompilationResult) {
	if result.Error == nil {
		return
	}
	// The compiler draws each fault under its line; a message is one line.
	var faults []string
	for line := range strings.SplitSeq(strings.TrimPrefix(result.Error.Detail, "compilation failed: "), "\n") {
		if !strings.HasPrefix(line, " | ") {
			faults = append(faults, strings.Replace(line, "ERROR: <input>:", "at ", 1))
		}
	}
	errorType := field.ErrorTypeInvalid
	if result.Error.Type == apiservercel.ErrorTypeInternal { // such as a constant that cannot be converted
		errorType = field.ErrorTypeInternal
	}
	c.Error(errorType, "admission.expression", text, "is not valid CEL here: %s", strings.Join(faults, "; "))
}

// compilers are those of one dialect that hold no state, and are built on first use.
type compilers struct {
	plain       func() admissioncel.Compiler
	noVariables func() admissioncel.Compiler // declares "variables", with no fields
}

var compilersByDialect sync.Map // celenv.Dialect → *compilers

func sharedCompilers(dialect celenv.Dialect) *compilers {
	shared, ok := compilersByDialect.Load(dialect)
	if !ok {
		shared, _ = compilersByDialect.LoadOrStore(dialect, &compilers{
			plain:       sync.OnceValue(func() admissioncel.Compiler { return admissioncel.NewCompiler(dialect.Base()) }),
			noVariables: sync.OnceValue(func() admissioncel.Compiler { return newComposited(dialect) }),
		})
	}
	return shared.(*compilers)
}

// plainCompiler compiles expressions that see no variables, new or stored already.
func plainCompiler(c Cursor, stored bool) declarations {
	return declarations{Compiler: sharedCompilers(celenv.For(c.Request().Gates, stored)).plain()}
}

func newComposited(dialect celenv.Dialect) *admissioncel.CompositedCompiler {
	compiler, err := admissioncel.NewCompositedCompiler(dialect.Base())
	if err != nil {
		panic(err) // no input has a part in it
	}
	return compiler
}
