package policy

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

type mutator struct {
	source     *source
	authorizer authorizer.UnconditionalAuthorizer
}

// Mutate matches all policies before it runs the first, so a label that one adds selects no other.
func (m *mutator) Mutate(ctx context.Context, request *admission.Attributes) error {
	// 1.31 has the gate, but nothing behind it.
	if request.Operation == admission.Delete || !request.Since(featuregates.V1_32) || !request.Gates.Enabled(featuregates.MutatingAdmissionPolicy) {
		return nil
	}
	policies, err := m.source.bound(ctx, request)
	if len(policies) == 0 {
		return err
	}
	r := mutatingRun{run: newRun(ctx, request), authorizer: m.authorizer}
	var invocations []invocation
	for _, p := range policies {
		invocations = append(invocations, r.invocations(ctx, p)...)
	}
	reason := metav1.StatusReasonInvalid
	if len(r.failures) > 0 {
		reason = metav1.StatusReasonForbidden
	}
	if len(invocations) > 0 {
		if r.namespaceObject, err = r.namespace(ctx); err != nil {
			return err
		}
	}
	for _, in := range invocations {
		if err := r.invoke(ctx, in); err != nil {
			return err
		}
	}
	if len(r.failures) > 0 {
		return r.refusal(http.StatusForbidden, reason)
	}
	return nil
}

type mutatingRun struct {
	*run
	authorizer      authorizer.UnconditionalAuthorizer
	namespaceObject *corev1.Namespace
}

// invoke returns an error only if that ends the request at once, whatever the failure policy is.
func (r *mutatingRun) invoke(ctx context.Context, in invocation) error {
	program := in.policy.program()
	inputs, err := r.inputs(in)
	if err = cmp.Or(program.err, err); err != nil {
		r.fail(in, ruleConfiguration, err)
		return nil
	}
	ctx = program.scope.CreateContext(ctx)
	applies, err := program.applies(ctx, inputs, r.authorizer)
	r.fail(in, ruleEvaluation, err)
	if !applies || !r.isDue(in) || r.request.Object == nil {
		return nil
	}
	for _, m := range program.mutations {
		err := r.mutate(ctx, in, m, inputs)
		if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
			f, named := failure{invocation: in, rule: ruleMutation, message: err.Error()}, *status
			named.ErrStatus.Message = f.String()
			return refusalOf(&named, f)
		}
		r.fail(in, ruleMutation, err)
	}
	return nil
}

// isDue reports whether an invocation runs now. In the second round, only those do
// that have run in the first and whose policy asks for it.
func (r *mutatingRun) isDue(in invocation) bool {
	id := [...]admission.Reference{in.policy.Reference, in.binding.Reference, in.param.Reference}
	ran, _ := r.request.Remembered().([][3]admission.Reference)
	if r.request.Reinvoked() {
		return slices.Contains(ran, id)
	}
	if in.policy.reinvoke {
		r.request.Remember(append(ran, id))
	}
	return true
}
