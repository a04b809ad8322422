package policy

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	v1 "k8s.io/api/admissionregistration/v1"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/matchconditions"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/internal/kube/celenv"
)

// expressions are the part of a policy that is compiled.
type expressions struct {
	Mutating, HasParams bool
	FailurePolicy       *v1.FailurePolicyType
	Variables           []v1.Variable
	Conditions          []v1.MatchCondition
	Validations         []v1.Validation
	Annotations         []v1.AuditAnnotation
	Mutations           []v1.Mutation
}

// A program is a policy's compiled expressions. One that does not compile fails when it is run.
type program struct {
	err        error // why there are none
	scope      *scope
	conditions matchconditions.Matcher // nil if there are none
	validator  validating.Validator
	// readsNamespace is false only if no expression can read namespaceObject, which takes long to prepare.
	readsNamespace bool
	// fields returns, for each validation, the field of the object that it is about.
	fields    func() []string
	mutations []mutation
}

type mutation struct {
	patchType v1.PatchType
	evaluator admissioncel.MutatingEvaluator
}

// maxWork is the limit that a policy's validation has, in the units of celenv.Estimator.
// It is checked again because stored objects need not be valid, and nothing can interrupt a compiler.
const maxWork = 2_000_000

func (e expressions) checkWork() error {
	var estimator celenv.Estimator
	work := 0
	add := func(name, text string) {
		if text != "" && work <= maxWork {
			work += estimator.Variable(name, text)
		}
	}
	for _, v := range e.Variables {
		add(v.Name, v.Expression)
	}
	for _, c := range e.Conditions {
		add("", c.Expression)
	}
	for _, v := range e.Validations {
		add("", v.Expression)
		add("", v.MessageExpression)
	}
	for _, a := range e.Annotations {
		add("", a.ValueExpression)
	}
	for i, m := range e.Mutations {
		accessor := accessorOf(m)
		if accessor == nil {
			return fmt.Errorf("spec.mutations[%d] needs the patchType JSONPatch with a jsonPatch, or ApplyConfiguration with an applyConfiguration", i)
		}
		add("", accessor.GetExpression())
	}
	if work > maxWork {
		return errors.New("its expressions are over the limit on the work of compiling them; use fewer, shorter or less deeply nested ones")
	}
	return nil
}

func accessorOf(m v1.Mutation) admissioncel.ExpressionAccessor {
	switch {
	case m.PatchType == v1.PatchTypeJSONPatch && m.JSONPatch != nil:
		return &patch.JSONPatchCondition{Expression: m.JSONPatch.Expression}
	case m.PatchType == v1.PatchTypeApplyConfiguration && m.ApplyConfiguration != nil:
		return &patch.ApplyConfigurationCondition{Expression: m.ApplyConfiguration.Expression}
	}
	return nil
}

func (s *scope) compile(text expressions) *program {
	p := &program{scope: s, fields: sync.OnceValue(func() []string { return fieldsOf(s, text) })}
	var conditions []admissioncel.CompilationResult
	for _, c := range text.Conditions {
		conditions = append(conditions, s.expression((*matchconditions.MatchCondition)(&c), s.inputs))
	}
	if len(conditions) > 0 { // the names are labels of metrics; the plugin applies the failure policy
		p.conditions = matchconditions.NewMatcher(admissioncel.NewCondition(conditions), nil, "policy", "validate", "")
	}
	withPatches := s.inputs
	withPatches.HasPatchTypes = true
	for _, m := range text.Mutations {
		p.mutations = append(p.mutations, mutation{m.PatchType, admissioncel.NewMutatingEvaluator(s.expression(accessorOf(m), withPatches))})
	}
	if !text.Mutating {
		p.validator, p.readsNamespace = s.validator(text), strings.Contains(fmt.Sprint(text.Variables, text.Validations, text.Annotations), admissioncel.NamespaceVarName)
	}
	return p
}

func (s *scope) validator(text expressions) validating.Validator {
	var validations, annotations []admissioncel.CompilationResult
	var messages messageEvaluator
	for i, v := range text.Validations {
		validations = append(validations, s.expression(&validating.ValidationCondition{Expression: v.Expression, Message: v.Message, Reason: v.Reason}, s.inputs))
		if v.MessageExpression != "" {
			messages = append(messages, make(messageEvaluator, i-len(messages))...)
			messages = append(messages, s.expression(&validating.MessageExpressionCondition{MessageExpression: v.MessageExpression},
				admissioncel.OptionalVariableDeclarations{HasParams: text.HasParams}))
		}
	}
	for _, a := range text.Annotations {
		annotations = append(annotations, s.expression(&validating.AuditAnnotationCondition{Key: a.Key, ValueExpression: a.ValueExpression}, s.inputs))
	}
	audit := admissioncel.NewCondition(annotations)
	if annotations == nil {
		audit = messageEvaluator(nil) // which costs nothing
	}
	return validating.NewValidator(admissioncel.NewCondition(validations), nil, audit, messages, text.FailurePolicy, nil)
}

// applies evaluates the match conditions, in a context of the program's scope.
func (p *program) applies(ctx context.Context, in inputs, a authorizer.UnconditionalAuthorizer) (bool, error) {
	if p.conditions == nil {
		return true, nil
	}
	result := p.conditions.Match(ctx, in.request, in.params, a)
	return result.Matches, result.Error
}
