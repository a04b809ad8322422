package kubevet

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/patch"
)

// Patch answers a request to patch old, in the version that old is in. The
// patched object goes through all the steps of [Cluster.Update], and comes back
// unstructured if old is.
//
// The patch is a strategic merge patch, a merge patch or a JSON patch, in JSON.
// With types.ApplyPatchType it is the YAML or JSON of a [Cluster.Apply], and
// then old may be nil.
func (c *Cluster) Patch(old runtime.Object, patchType apitypes.PatchType, data []byte, opts ...Option) (Result, error) {
	o := gather(opts)
	if patchType == apitypes.ApplyPatchType {
		return c.applyText(data, old, o)
	}
	if isNil(old) {
		return Result{}, errors.New("kubevet: Patch needs the stored object, and got nil")
	}
	if err := checkPatchOptions(patchType, o); err != nil {
		return Result{}, err
	}
	t, err := c.target(old, old, o)
	if err != nil {
		return Result{}, err
	}
	patched, problems, err := c.patched(t, patchType, data)
	if err != nil {
		return Result{}, err
	}

	var decoding Result
	obj, err := c.decodePatched(t, patched, o.unknownFields, &decoding)
	if apierrors.IsBadRequest(err) {
		return decoding, invalidPatch(err)
	} else if err != nil {
		return decoding, err
	}
	if patchType != apitypes.StrategicMergePatchType {
		patch.KeepRaw(obj, t.live)
	}
	if len(problems) > 0 && o.unknownFields == Strict {
		return decoding, invalidPatch(errors.Join(problems...))
	}
	for i := 0; i < len(problems) && o.unknownFields == Warn; i++ {
		decoding.Warnings = append(decoding.Warnings, Warning{Rule: "patch.strict", Message: problems[i].Error()})
	}
	return c.writePatched(obj, old, old, decoding, o)
}

// patched returns the target with the patch applied, and what strict field validation holds against it.
func (c *Cluster) patched(t target, patchType apitypes.PatchType, data []byte) (runtime.Object, []error, error) {
	content, err := c.encode(t.live)
	if err != nil {
		return nil, nil, err
	}
	apply := patch.Merge
	switch patchType {
	case apitypes.StrategicMergePatchType:
		return c.patchedStrategically(t, content, data)
	case apitypes.JSONPatchType:
		apply = patch.JSON
	case apitypes.MergePatchType:
	default:
		return nil, nil, badPatch(http.StatusUnsupportedMediaType, "the patch type %q is none of %s, %s, %s and %s", patchType,
			apitypes.StrategicMergePatchType, apitypes.MergePatchType, apitypes.JSONPatchType, apitypes.ApplyPatchType)
	}
	document, err := json.Marshal(content)
	if err != nil {
		return nil, nil, err
	}
	document, problems, failure := apply(document, data)
	if failure != nil {
		return nil, nil, badPatch(failure.Code, "%v", failure)
	}
	obj := &unstructured.Unstructured{}
	if obj.Object, err = parseObject(document); err != nil {
		return nil, nil, invalidPatch(err)
	}
	if want := t.kind.GroupVersionKind(); obj.GroupVersionKind() != want {
		return nil, nil, invalidPatch(fmt.Errorf("the patched object has to keep the apiVersion %s and the kind %s", want.GroupVersion(), want.Kind))
	}
	return obj, problems, nil
}

func (c *Cluster) patchedStrategically(t target, content map[string]any, data []byte) (runtime.Object, []error, error) {
	obj, gvk := t.kind.New(), t.kind.GroupVersionKind()
	if _, custom := obj.(runtime.Unstructured); custom {
		return nil, nil, badPatch(http.StatusUnsupportedMediaType, "a custom resource takes no strategic merge patch; use a merge patch, a JSON patch or apply")
	}
	content, problems, failure := patch.Strategic(apimodel.For(c.Gates().Release()), apimodel.NameOf(gvk), content, data)
	if failure != nil {
		return nil, nil, badPatch(failure.Code, "%v", failure)
	}
	// The server converts this result without JSON's decoder, which is the stricter about numbers.
	err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(content, obj, true)
	if unknown, ok := runtime.AsStrictDecodingError(err); ok {
		problems = append(problems, unknown.Errors()...)
	} else if err != nil {
		return nil, nil, invalidPatch(err)
	}
	obj.GetObjectKind().SetGroupVersionKind(gvk)
	return obj, problems, nil
}

func checkPatchOptions(patchType apitypes.PatchType, o options) error {
	options := metav1.PatchOptions{FieldManager: o.fieldManager}
	if o.force {
		options.Force = new(true)
	}
	if errs := metavalidation.ValidatePatchOptions(&options, patchType); len(errs) > 0 {
		return invalidOptions("PatchOptions", errs)
	}
	return nil
}

// badPatch refuses a patch that cannot be applied.
func badPatch(code int32, format string, args ...any) *Error {
	reason := map[int32]metav1.StatusReason{
		http.StatusBadRequest:            metav1.StatusReasonBadRequest,
		http.StatusRequestEntityTooLarge: metav1.StatusReasonRequestEntityTooLarge,
		http.StatusUnsupportedMediaType:  metav1.StatusReasonUnsupportedMediaType,
		http.StatusUnprocessableEntity:   metav1.StatusReasonInvalid,
	}
	return refusal(code, reason[code], "patch.malformed", "", nil, format, args...)
}

// invalidPatch refuses a patch whose result is not an object of its kind.
func invalidPatch(cause error) *Error {
	err := field.Invalid(field.NewPath("patch"), field.OmitValueType{}, cause.Error())
	return invalid(schema.GroupKind{}, "", field.ErrorList{err.WithOrigin("patch.result")})
}
