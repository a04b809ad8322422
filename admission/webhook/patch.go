package webhook

import (
	"encoding/json"
	"errors"
	"fmt"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/mutating"
	webhookrequest "k8s.io/apiserver/pkg/admission/plugin/webhook/request"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// patch applies an answer's patch to the request's object. One that cannot be applied
// refuses the request whatever the failure policy, which covers only what is no JSON patch.
func (c *call) patch(request *admission.Attributes, response *webhookrequest.AdmissionResponse, past *history, key string) (changed bool, _ error) {
	operations, err := jsonpatch.DecodePatch(response.Patch)
	switch {
	case err != nil && request.Gates.Release() < featuregates.V1_34:
		return false, c.badPatch(err)
	case err != nil:
		return false, fmt.Errorf("its patch is no list of JSON patch operations: %w", err)
	case len(operations) == 0:
		return false, nil
	case request.Object == nil:
		return false, c.badPatch(errors.New("a delete has no object to change"))
	case response.PatchType != admissionv1.PatchTypeJSONPatch:
		return false, fmt.Errorf("its patchType is %q, and has to be %s", response.PatchType, admissionv1.PatchTypeJSONPatch)
	}
	before := c.versioned.VersionedObject.Object().(*unstructured.Unstructured)
	after, err := apply(operations, before)
	if err != nil {
		return false, c.badPatch(err)
	}
	_, custom := request.Object.(runtime.Unstructured)
	if !custom { // the server reads the result into the Go type, which then stands for these two
		fillIn(after, before, "apiVersion", "kind")
	}
	// The server compares before it adds the defaults again, so to remove one of those is a change too.
	changed = !sameAsRead(request, before, after, custom)
	// It also still has the time that it has just put into managedFields to the nanosecond, which JSON
	// cuts to the second. So to it the first patch changes any Go type that the request itself changes.
	if !custom && !past.patched && !equality.Semantic.DeepEqual(c.versioned.VersionedOldObject.Object(), runtime.Object(before)) {
		changed = true
	}
	past.patched = true
	replaced, err := request.Replace(after, c.source)
	if err != nil {
		if details := statusOf(err).ErrStatus.Details; details != nil && len(details.Causes) == 1 {
			err = errors.New(details.Causes[0].Message) // without the words of an internal error, which come again
		}
		return false, c.badPatch(err)
	}
	audit(request, key, mutating.PatchAuditAnnotation{Configuration: c.source.Name, Webhook: c.GetName(), Patch: operations, PatchType: string(response.PatchType)})
	return changed || replaced, nil
}

func (c *call) badPatch(why error) *admission.Refusal {
	if c.invocation.Kind.GroupKind() == (schema.GroupKind{Kind: "Secret"}) {
		why = errors.New("the details are withheld, since they may repeat a Secret's values")
	}
	return c.refusal(rulePatch, apierrors.NewInternalError(fmt.Errorf("the patch of admission webhook %q cannot be applied: %w", c.GetName(), why)))
}

func apply(operations jsonpatch.Patch, obj *unstructured.Unstructured) (_ *unstructured.Unstructured, err error) {
	defer survive(&err) // the library panics on some paths through null
	text, err := json.Marshal(obj.Object)
	if err == nil {
		text, err = operations.Apply(text)
	}
	patched := &unstructured.Unstructured{}
	if err == nil && (utiljson.Unmarshal(text, &patched.Object) != nil || patched.Object == nil) {
		err = errors.New("what it leaves is no JSON object")
	}
	return patched, err
}

func fillIn(obj, from *unstructured.Unstructured, keys ...string) {
	for _, key := range keys {
		if value := obj.Object[key]; value == nil || value == "" {
			obj.Object[key] = from.Object[key]
		}
	}
}

// sameAsRead compares two objects as their Go type if the server has one, for which
// an unknown field is no change, nor the `"status": {}` that many webhooks add.
func sameAsRead(request *admission.Attributes, a, b *unstructured.Unstructured, custom bool) bool {
	typedA, typedB := request.Registry.NewTyped(a.GroupVersionKind()), request.Registry.NewTyped(a.GroupVersionKind())
	if custom {
		return equality.Semantic.DeepEqual(a.Object, b.Object)
	} else if typedA == nil { // it is a body such as an Eviction, which has no defaults
		return true
	}
	converter := runtime.DefaultUnstructuredConverter
	return converter.FromUnstructured(a.Object, typedA) == nil && converter.FromUnstructured(b.Object, typedB) == nil && equality.Semantic.DeepEqual(typedA, typedB)
}
