package webhook

import (
	"context"
	"sync"

	serveradmission "k8s.io/apiserver/pkg/admission"
	celplugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"

	"github.com/kubevet/kubevet/admission/internal/bridge"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/celenv"
)

// maxCompiled is the number of expressions that a plugin keeps compiled.
const maxCompiled = 1024

// conditions evaluates match conditions.
type conditions struct {
	authorizer authorizer.UnconditionalAuthorizer
	compilers  sync.Map   // celenv.Dialect → celplugin.Compiler
	compiled   *lru.Cache // expression → celplugin.CompilationResult
}

type expression struct {
	dialect celenv.Dialect
	text    string
}

func newConditions(authz authorizer.UnconditionalAuthorizer) *conditions {
	return &conditions{authorizer: bridge.OrAllow(authz), compiled: lru.New(maxCompiled)}
}

// hold reports whether a request meets all of a hook's conditions. If one fails and none
// is false, that is an error, or with the failure policy Ignore no match.
func (c *conditions) hold(ctx context.Context, gates featuregates.Set, h hook, request *serveradmission.VersionedAttributes) (bool, error) {
	var compiled []celplugin.CompilationResult
	for _, condition := range h.GetMatchConditions() {
		compiled = append(compiled, c.compile(expression{celenv.For(gates, true), condition.Expression}))
	}
	if compiled == nil {
		return true, nil
	}
	matcher := matchconditions.NewMatcher(celplugin.NewCondition(compiled), h.GetFailurePolicy(), "webhook", h.GetType(), h.GetName())
	result := matcher.Match(ctx, request, nil, c.authorizer)
	return result.Matches, result.Error
}

func (c *conditions) compile(e expression) celplugin.CompilationResult {
	if result, ok := c.compiled.Get(e); ok {
		return result.(celplugin.CompilationResult)
	}
	compiler, ok := c.compilers.Load(e.dialect)
	if !ok {
		compiler, _ = c.compilers.LoadOrStore(e.dialect, celplugin.NewCompiler(e.dialect.Base()))
	}
	result := compiler.(celplugin.Compiler).CompileCELExpression(&matchconditions.MatchCondition{Expression: e.text},
		celplugin.OptionalVariableDeclarations{HasAuthorizer: true}, environment.NewExpressions)
	c.compiled.Add(e, result)
	return result
}
