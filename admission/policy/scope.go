package policy

import (
	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apimachinery/pkg/util/version"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/celenv"
)

// A language is all that a cluster's release and gates mean to an expression.
type language struct {
	release featuregates.Release
	dialect celenv.Dialect
	// strictCost says that the functions of Kubernetes' libraries cost what they take, and not 1.
	strictCost bool
}

func languageOf(gates featuregates.Set) language {
	return language{gates.Release(), celenv.For(gates, true), gates.Enabled(featuregates.StrictCostEnforcementForVAP)}
}

func (l language) base() *environment.EnvSet {
	if l.strictCost {
		return l.dialect.Base()
	}
	return must(l.dialect.Base().Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		ProgramOptions: []cel.ProgramOption{cel.CostTrackerOptions(func(tracker *interpreter.CostTracker) error {
			tracker.Estimator = nil
			return nil
		})},
	}))
}

// must is for an error that no input has a part in.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A scope compiles the expressions that see a policy's variables. Its CreateContext has to surround their evaluation.
type scope struct {
	*admissioncel.CompositedCompiler
	inputs admissioncel.OptionalVariableDeclarations
}

func newScope(language language, text expressions) *scope {
	s := &scope{must(admissioncel.NewCompositedCompiler(language.base())), admissioncel.OptionalVariableDeclarations{HasParams: text.HasParams, HasAuthorizer: true}}
	if !typedValues(language.release) {
		s.Compiler = jsonCompiler{s.Compiler, jsonView{language.release, text.Mutating}}
	}
	for _, v := range text.Variables {
		s.CompileAndStoreVariable(&validating.Variable{Name: v.Name, Expression: v.Expression}, s.inputs, environment.NewExpressions)
	}
	return s
}

// expression compiles for NewExpressions, which is where a dialect has its libraries even if it is for stored ones.
func (s *scope) expression(e admissioncel.ExpressionAccessor, inputs admissioncel.OptionalVariableDeclarations) admissioncel.CompilationResult {
	return s.CompileCELExpression(e, inputs, environment.NewExpressions)
}
