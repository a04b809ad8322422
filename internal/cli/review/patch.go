package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/kube/quantities"
)

var patchTypes = map[string]apitypes.PatchType{
	"strategic": apitypes.StrategicMergePatchType,
	"merge":     apitypes.MergePatchType,
	"json":      apitypes.JSONPatchType,
	"apply":     apitypes.ApplyPatchType,
}

// sendPatch sends a PATCH, whose body is "patch" if there is one, and else "object".
func sendPatch(cluster *kubevet.Cluster, req *request, opts []kubevet.Option) (kubevet.Result, error) {
	patchType, ok := patchTypes[req.PatchType]
	switch {
	case !ok:
		return kubevet.Result{}, fmt.Errorf(`unknown "patchType" %q: use strategic, merge, json or apply`, req.PatchType)
	case req.Patch == nil && patchType == apitypes.JSONPatchType:
		return kubevet.Result{}, errors.New(`a JSON patch needs its list of operations in "patch"`)
	case req.Patch == nil && req.Object == nil:
		return kubevet.Result{}, errors.New(`the request has no "object"`)
	case req.OldObject == nil && patchType != apitypes.ApplyPatchType:
		return kubevet.Result{}, &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusNotFound, Reason: metav1.StatusReasonNotFound,
			Message: `there is no "oldObject" to patch, and only an apply creates one`,
		}}
	}
	body := req.Patch
	if body == nil {
		var err error
		if body, err = json.Marshal(req.Object); err != nil {
			return kubevet.Result{}, err
		}
	}
	if patchType == apitypes.ApplyPatchType {
		opts = append(opts, kubevet.FieldManager(cmp.Or(req.FieldManager, "kubevet")))
	}
	if req.Force {
		opts = append(opts, kubevet.Force())
	}
	return cluster.Patch(req.storedObject(cluster), patchType, body, opts...)
}

// storedObject returns the old object, or nil. One that has a Go type is decoded from
// the line itself, to keep the spacing of raw JSON such as a ControllerRevision's data.
// A patch rewrites that spacing, and the server counts that as a change.
func (req *request) storedObject(cluster *kubevet.Cluster) runtime.Object {
	if req.OldObject == nil {
		return nil
	}
	old := &unstructured.Unstructured{Object: req.OldObject}
	if into := cluster.Registry().NewTyped(old.GroupVersionKind()); into != nil && !quantities.AnyOversized(req.OldObject) {
		typed := struct {
			OldObject runtime.Object `json:"oldObject"`
		}{into}
		if kjson.UnmarshalCaseSensitivePreserveInts(req.line, &typed) == nil {
			return typed.OldObject
		}
	}
	return old
}
