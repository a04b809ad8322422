package policy

import (
	"context"
	"errors"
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
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/internal/bridge"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// mutate makes one patch and applies it to the request's object.
func (r *mutatingRun) mutate(ctx context.Context, in invocation, m mutation, inputs inputs) error {
	content, err := r.request.Content(r.request.Object, in.kind)
	if err != nil {
		return err
	}
	shown := inputs.request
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

// A mergeSchema is the TypeConverter of one version, for unstructured objects.
type mergeSchema struct {
	request *admission.Attributes
	kind    schema.GroupVersionKind
}

func (m mergeSchema) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	if !m.request.Since(featuregates.V1_35) {
		opts = nil // which would allow an object that has two items of one key
	}
	if version, err := m.request.Registry.Version(m.request.API, m.kind); err == nil && version.Schema != nil {
		return version.MergeValue(m.request.Env, obj, opts...)
	}
	body, err := apimodel.For(m.request.Gates.Release()).MergeType(apimodel.NameOf(m.kind)) // such as an Eviction
	if err != nil {
		return nil, err
	}
	return body.FromUnstructured(obj.(*unstructured.Unstructured).Object, opts...)
}

func (mergeSchema) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	content, ok := value.AsValue().Unstructured().(map[string]any)
	if !ok {
		return nil, errors.New("the merge has left no object")
	}
	return &unstructured.Unstructured{Object: content}, nil
}
