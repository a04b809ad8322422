package policy

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	v1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	serveradmission "k8s.io/apiserver/pkg/admission"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/admission/plugin/policy/mutating/patch"

	"github.com/kubevet/kubevet/admission/internal/bridge"
	"github.com/kubevet/kubevet/featuregates"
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
		//nolint:staticcheck // there is no other way to ask for it
		shown.VersionedObject.UseSchemalessTypeRef, shown.VersionedOldObject.UseSchemalessTypeRef = true, true
	}
	content, err = apply(ctx, m, shown, content, patch.Request{
		MatchedResource:   in.resource,
		OptionalVariables: admissioncel.OptionalVariableBindings{VersionedParams: inputs.params, Authorizer: r.authorizer},
		Namespace:         r.namespaceObject,
		TypeConverter:     mergeSchema{r.request, in.kind},
	})
	if err != nil {
		return err
	}
	if bridge.HasGoType(shown.VersionedObject.Object()) {
		err = r.checkFields(shown.VersionedObject.Object(), content, m.patchType)
	} else {
		err = r.checkMetadata(content)
	}
	if err != nil {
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
	if !bridge.HasGoType(shown.VersionedObject.Object()) {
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
func (r *mutatingRun) checkFields(like runtime.Object, content *unstructured.Unstructured, patchType v1.PatchType) error {
	findings := decode.Unstructured(content.Object, reflect.New(reflect.TypeOf(like).Elem()).Interface(), r.request.Gates)
	if findings = slices.DeleteFunc(findings, func(f decode.Finding) bool { return f.Rule == decode.Dropped }); len(findings) == 0 {
		return nil
	}
	err := fmt.Errorf("the patched %s cannot be read: %w", r.request.Kind.Kind, &decode.Error{Findings: findings})
	if patchType == v1.PatchTypeJSONPatch {
		return apierrors.NewInternalError(err)
	}
	return err
}

// checkMetadata handles a custom resource that has got, say, a number for a label.
// Before 1.37 a server drops the whole field, which is all labels then.
func (r *mutatingRun) checkMetadata(content *unstructured.Unstructured) error {
	metadata, _ := content.Object["metadata"].(map[string]any)
	for _, name := range slices.Sorted(maps.Keys(metadata)) {
		for _, f := range decode.Unstructured(map[string]any{name: metadata[name]}, &metav1.ObjectMeta{}, r.request.Gates) {
			if f.Rule != decode.WrongType {
				continue
			}
			if r.request.Since(featuregates.V1_37) {
				return apierrors.NewInvalid(r.request.Kind.GroupKind(), r.request.Name, field.ErrorList{field.Invalid(field.NewPath("metadata", f.Path), field.OmitValueType{}, f.Message)})
			}
			delete(metadata, name)
		}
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
