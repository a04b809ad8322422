package policy

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	v1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
)

// A policy is a validating or a mutating one, with its bindings.
type policy struct {
	admission.Reference
	constraints    *criteria
	paramKind      *v1.ParamKind
	ignoreFailures bool
	reinvoke       bool
	bindings       []*binding
	// program compiles the expressions when a request first matches.
	program func() *program
}

type binding struct {
	admission.Reference
	policyName string
	resources  *criteria // nil matches all that the policy does
	paramRef   *v1.ParamRef
	actions    []v1.ValidationAction
}

// A source reads the policies of one kind.
type source struct {
	policyKind, bindingKind schema.GroupVersionKind
	programs                *cache
	last                    atomic.Pointer[snapshot]
}

// A snapshot holds what was made of a Reader's objects, for as long as it returns the very same ones.
type snapshot struct {
	language           language
	policies, bindings []runtime.Object
	bound              []*policy
}

func newSource(kind string) *source {
	return &source{policyKind: v1.SchemeGroupVersion.WithKind(kind), bindingKind: v1.SchemeGroupVersion.WithKind(kind + "Binding"), programs: newCache()}
}

// bound returns the policies that have a binding and may see the request, in order of name.
func (s *source) bound(ctx context.Context, request *admission.Attributes) ([]*policy, error) {
	if isExempt(request.Resource) { // before any is read, so that an unreadable one can be replaced
		return nil, nil
	}
	bindings, err := request.Reader.List(ctx, s.bindingKind, "")
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	} else if len(bindings) == 0 {
		return nil, nil
	}
	policies, err := request.Reader.List(ctx, s.policyKind, "")
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	language := languageOf(request.Gates)
	if last := s.last.Load(); last != nil && last.language == language && slices.Equal(last.policies, policies) && slices.Equal(last.bindings, bindings) {
		return last.bound, nil
	}
	next := &snapshot{language: language, policies: slices.Clone(policies), bindings: slices.Clone(bindings)}
	if err := s.bind(next); err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	s.last.Store(next)
	return next.bound, nil
}

func (s *source) bind(snapshot *snapshot) error {
	byPolicy := map[string][]*binding{}
	for _, obj := range snapshot.bindings {
		b := readBinding(obj)
		if b == nil {
			return fmt.Errorf("the Reader has returned a %T for a %s", obj, s.bindingKind.Kind)
		}
		b.Kind = s.bindingKind.Kind
		byPolicy[b.policyName] = append(byPolicy[b.policyName], b)
	}
	language := snapshot.language
	for _, obj := range snapshot.policies {
		p, text := readPolicy(obj)
		if p == nil {
			return fmt.Errorf("the Reader has returned a %T for a %s", obj, s.policyKind.Kind)
		}
		if p.Kind, p.bindings = s.policyKind.Kind, byPolicy[p.Name]; len(p.bindings) > 0 {
			text.HasParams = p.paramKind != nil
			p.ignoreFailures = ptr.Deref(text.FailurePolicy, v1.Fail) == v1.Ignore
			p.program = sync.OnceValue(func() *program { return s.programs.compile(language, text) })
			snapshot.bound = append(snapshot.bound, p)
		}
	}
	return nil
}

func readPolicy(obj runtime.Object) (*policy, expressions) {
	switch obj := obj.(type) {
	case *v1.ValidatingAdmissionPolicy:
		spec := &obj.Spec
		return &policy{Reference: admission.Reference{Name: obj.Name}, constraints: parseCriteria(spec.MatchConstraints), paramKind: spec.ParamKind},
			expressions{
				FailurePolicy: spec.FailurePolicy, Variables: spec.Variables, Conditions: spec.MatchConditions,
				Validations: spec.Validations, Annotations: spec.AuditAnnotations,
			}
	case *v1.MutatingAdmissionPolicy:
		spec := &obj.Spec
		return &policy{
				Reference: admission.Reference{Name: obj.Name}, constraints: parseCriteria(spec.MatchConstraints), paramKind: spec.ParamKind,
				reinvoke: spec.ReinvocationPolicy == v1.IfNeededReinvocationPolicy,
			},
			expressions{Mutating: true, FailurePolicy: spec.FailurePolicy, Variables: spec.Variables, Conditions: spec.MatchConditions, Mutations: spec.Mutations}
	}
	return nil, expressions{}
}

func readBinding(obj runtime.Object) *binding {
	switch obj := obj.(type) {
	case *v1.ValidatingAdmissionPolicyBinding:
		return &binding{admission.Reference{Name: obj.Name}, obj.Spec.PolicyName, parseCriteria(obj.Spec.MatchResources), obj.Spec.ParamRef, obj.Spec.ValidationActions}
	case *v1.MutatingAdmissionPolicyBinding:
		return &binding{admission.Reference{Name: obj.Name}, obj.Spec.PolicyName, parseCriteria(obj.Spec.MatchResources), obj.Spec.ParamRef, nil}
	}
	return nil
}
