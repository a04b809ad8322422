package policy

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured/unstructuredscheme"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	serveradmission "k8s.io/apiserver/pkg/admission"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubevet/kubevet/admission/internal/bridge"
	"github.com/kubevet/kubevet/internal/decode"
)

// mutate makes one patch and applies it to the request's object.
func (r *mutatingRun) mutate(ctx context.Context, in invocation, m mutation, inputs inputs) error {
	shown := inputs.request
	if err := r.checkTarget(shown, m.patchType); err != nil {
		return err
	}
	content, err := r.request.Content(r.request.Object, in.kind)
	if err != nil {
		return err
	}
	if !typedValues(r.request.Gates.Release()) { // the jsonView has to get the Go type, which knows the release's fields
		shown.VersionedObject.UseSchemalessTypeRef, shown.VersionedOldObject.UseSchemalessTypeRef = true, true
	}
	patcher := patch.NewJSONPatcher(showing{m.evaluator, shown})
	if m.patchType == v1.PatchTypeApplyConfiguration {
		patcher = patch.NewApplyConfigurationPatcher(showing{m.evaluator, shown})
	}
	patched, err := patcher.Patch(ctx, patch.Request{
		MatchedResource:     in.resource,
		VersionedAttributes: &serveradmission.VersionedAttributes{Attributes: r.attributes, VersionedKind: in.kind, VersionedObject: serveradmission.NewLazyObject(content)},
		ObjectInterfaces:    &serveradmission.RuntimeObjectInterfaces{ObjectCreater: unstructuredscheme.NewUnstructuredCreator(), ObjectTyper: unstructuredscheme.NewUnstructuredObjectTyper()},
		OptionalVariables:   admissioncel.OptionalVariableBindings{VersionedParams: inputs.params, Authorizer: r.authorizer},
		Namespace:           r.namespaceObject,
		TypeConverter:       mergeSchema{r.request, in.kind},
	}, celconfig.RuntimeCELCostBudget)
	if err != nil {
		return err
	}
	content = patched.(*unstructured.Unstructured)
	if err := r.checkFields(shown, content); err != nil {
		if m.patchType == v1.PatchTypeJSONPatch {
			return apierrors.NewInternalError(fmt.Errorf("%s: %w", in.policy.Reference, err))
		}
		return err
	}
	if _, err := r.request.Replace(content, in.policy.Reference); err != nil {
		return err
	}
	r.request.Reinvoke() // as the server does, even if the patch has changed nothing
	return r.show(in.kind)
}

// checkTarget says why a server cannot mutate an object that a policy matches.
func (r *mutatingRun) checkTarget(shown *serveradmission.VersionedAttributes, patchType v1.PatchType) error {
	kind, sent, resource := shown.VersionedKind, r.request.Kind, r.request.Resource
	if !bridge.HasGoType(shown.VersionedObject.Object(), kind) {
		return nil
	}
	if kind != sent {
		return fmt.Errorf("it matches in %s, and a built-in kind can be mutated only in the version that was sent; add a rule for %s", kind.GroupVersion(), sent.GroupVersion())
	}
	if sent.GroupVersion() == resource.GroupVersion() {
		return nil
	}
	if parent := r.request.Registry.Resource(resource); parent != nil && parent.Codec != nil {
		if _, custom := parent.New().(runtime.Unstructured); custom {
			return fmt.Errorf("a server cannot mutate the %s of a custom resource; leave %s/%s out of the rules", sent.Kind, resource.Resource, r.request.Subresource)
		}
	}
	if patchType == v1.PatchTypeApplyConfiguration {
		return fmt.Errorf("a server has no merge schema for the %s of %s; use a JSONPatch", sent.Kind, resource.Resource)
	}
	return nil
}

// checkFields decodes a built-in kind strictly, where Replace would drop the unknown fields.
func (r *mutatingRun) checkFields(shown *serveradmission.VersionedAttributes, content *unstructured.Unstructured) error {
	before := shown.VersionedObject.Object()
	if !bridge.HasGoType(before, shown.VersionedKind) {
		return nil
	}
	findings := decode.Unstructured(content.Object, reflect.New(reflect.TypeOf(before).Elem()).Interface(), r.request.Gates)
	if findings = slices.DeleteFunc(findings, func(f decode.Finding) bool { return f.Rule == decode.Dropped }); len(findings) > 0 {
		return fmt.Errorf("the patched %s cannot be read: %w", shown.VersionedKind.Kind, &decode.Error{Findings: findings})
	}
	return nil
}

// show has the next expressions see the request's changed object.
func (r *mutatingRun) show(kind schema.GroupVersionKind) error {
	shown := r.shown[kind]
	changed, err := bridge.Typed(r.request, r.attributes, kind)
	if err != nil {
		return err
	}
	shown.UpdateObject(changed.VersionedObject.Object())
	clear(r.shown)
	r.shown[kind] = shown
	return nil
}

// showing evaluates an expression over other attributes than those whose JSON a patcher works on.
type showing struct {
	admissioncel.MutatingEvaluator
	shown *serveradmission.VersionedAttributes
}

func (s showing) ForInput(ctx context.Context, _ *serveradmission.VersionedAttributes, request *admissionv1.AdmissionRequest,
	bindings admissioncel.OptionalVariableBindings, namespace *corev1.Namespace, budget int64,
) (admissioncel.EvaluationResult, int64, error) {
	return s.MutatingEvaluator.ForInput(ctx, s.shown, request, bindings, namespace, budget)
}
