package kubevet

import (
	"errors"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/ownership"
	"github.com/kubevet/kubevet/types"
)

// Force makes an apply take over the fields that it would conflict over.
func Force() Option { return func(o *options) { o.force = true } }

// Apply answers a server-side apply of obj to old, or one that creates the object
// if old is nil. It needs the [FieldManager] option. The manager comes to own
// the fields of obj, and those that it alone owned and now leaves out are
// removed. Changing a field that another owns is a conflict, unless with [Force].
//
// A typed obj also states the zero values that Go writes for it, so send an
// unstructured one to own only what you mean to.
func (c *Cluster) Apply(obj, old runtime.Object, opts ...Option) (Result, error) {
	if isNil(obj) {
		return Result{}, errors.New("kubevet: Apply needs an object, and got nil")
	}
	if err := c.checkFieldsExist(obj); err != nil {
		return Result{}, err
	}
	config, err := c.encode(obj)
	if err != nil {
		return Result{}, err
	}
	return c.apply(&unstructured.Unstructured{Object: config}, old, obj, Result{}, gather(opts))
}

// checkFieldsExist refuses a typed object that sets a field of a later release,
// as the server refuses any unknown field in an apply. Encoding would leave it out.
func (c *Cluster) checkFieldsExist(obj runtime.Object) error {
	if types.KindOf(obj) == nil || c.Gates().Release() == featuregates.Newest {
		return nil
	}
	if unknown := decode.Prune(obj.DeepCopyObject(), c.Gates()); len(unknown) > 0 {
		return refusal(http.StatusInternalServerError, metav1.StatusReasonUnknown, "apply.schema", "", nil, "%s: %s", unknown[0].Path, unknown[0].Message)
	}
	return nil
}

// applyText is Apply of a YAML or JSON document.
func (c *Cluster) applyText(text []byte, old runtime.Object, o options) (Result, error) {
	config := &unstructured.Unstructured{}
	data, err := yaml.YAMLToJSON(text)
	if err == nil {
		config.Object, err = parseObject(data)
	}
	if err != nil {
		return Result{}, badPatch(http.StatusBadRequest, "the applied configuration is not a YAML or JSON object: %v", err)
	}
	var reading Result
	if _, err := yaml.YAMLToJSONStrict(text); err != nil && o.unknownFields == Strict {
		return Result{}, badPatch(http.StatusBadRequest, "the applied configuration repeats a key: %v", err)
	} else if err != nil && o.unknownFields == Warn {
		reading.Warnings = []Warning{{Rule: "patch.strict", Message: err.Error()}}
	}
	if isNil(old) {
		return c.apply(config, nil, config, reading, o)
	}
	return c.apply(config, old, old, reading, o)
}

// apply works in the version of form, and returns its object typed if form is.
func (c *Cluster) apply(config *unstructured.Unstructured, old, form runtime.Object, reading Result, o options) (Result, error) {
	if err := checkPatchOptions(apitypes.ApplyPatchType, o); err != nil {
		return Result{}, err
	}
	if isNil(old) {
		old = nil
		if err := checkApplyCreates(config, o); err != nil {
			return Result{}, err
		}
	}
	t, err := c.target(form, old, o)
	if err != nil {
		return Result{}, err
	}
	obj, err := ownership.Apply(t.kind, c.writer(o), config, t.live, o.force)
	if err != nil {
		return Result{}, applyRefusal(err)
	}
	o.applied = true
	deleted, grace := metaOf(obj).DeletionTimestamp, metaOf(obj).DeletionGracePeriodSeconds
	result, err := c.writePatched(obj, old, form, reading, o)
	if err == nil && old == nil && c.Gates().Release() < featuregates.V1_37 {
		// Unlike a create, an apply that creates could mark the object as being deleted.
		stored, _ := meta.Accessor(result.Object) // every stored kind has metadata
		stored.SetDeletionTimestamp(deleted)
		stored.SetDeletionGracePeriodSeconds(grace)
	}
	return result, err
}

func checkApplyCreates(config *unstructured.Unstructured, o options) error {
	switch {
	case o.subresource != "":
		return refusal(http.StatusNotFound, metav1.StatusReasonNotFound, "request.subresource", "", nil,
			"there is no object %q, and an apply to its %s does not create one", config.GetName(), o.subresource)
	case config.GetName() == "":
		return refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "apply.name", "metadata.name", "",
			"an apply has to name its object; generateName is for create only")
	case len(content.IsPathSegmentName(config.GetName())) > 0:
		return refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "apply.name", "metadata.name", config.GetName(),
			"an apply goes to a URL that ends in the name, which therefore cannot be '.' or '..', or have '/' or '%%'")
	case config.GetUID() != "":
		return refusal(http.StatusConflict, metav1.StatusReasonConflict, "request.staleUID", "metadata.uid", string(config.GetUID()),
			"the apply is for the object with this uid, which does not exist")
	}
	return nil
}

// applyRefusal gives the field manager's error its causes.
func applyRefusal(err error) *Error {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	switch {
	case !ok: // the configuration does not fit the schema, for which the server has no better code
		return refusal(http.StatusInternalServerError, metav1.StatusReasonUnknown, "apply.schema", "", nil, "%v", err)
	case !apierrors.IsConflict(status):
		return refusal(status.Status().Code, status.Status().Reason, "apply.malformed", "", nil, "%v", err)
	}
	conflicts := &Error{status: status}
	for _, cause := range status.Status().Details.Causes {
		conflicts.Errors = append(conflicts.Errors, &field.Error{
			Type: field.ErrorTypeForbidden, Field: cause.Field[len("."):], Origin: "apply.conflict",
			Detail: cause.Message + "; leave the field out, give it its current value, or force the apply",
		})
	}
	return conflicts
}
