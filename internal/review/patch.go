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
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
)

var patchTypes = map[string]types.PatchType{
	"strategic": types.StrategicMergePatchType,
	"merge":     types.MergePatchType,
	"json":      types.JSONPatchType,
	"apply":     types.ApplyPatchType,
}

// sendPatch sends a PATCH, whose body is "patch" if there is one, and else "object".
func sendPatch(cluster *kubevet.Cluster, req *Request, opts []kubevet.Option) (kubevet.Result, error) {
	patchType, ok := patchTypes[req.PatchType]
	switch {
	case !ok:
		return kubevet.Result{}, fmt.Errorf(`unknown "patchType" %q: use strategic, merge, json or apply`, req.PatchType)
	case req.Patch == nil && patchType == types.JSONPatchType:
		return kubevet.Result{}, errors.New(`a JSON patch needs its list of operations in "patch"`)
	case req.Patch == nil && req.Object == nil:
		return kubevet.Result{}, errors.New(`the request has no "object"`)
	case req.OldObject == nil && patchType != types.ApplyPatchType:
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
	var old runtime.Object
	if req.OldObject != nil {
		old = &unstructured.Unstructured{Object: req.OldObject}
	}
	if patchType == types.ApplyPatchType {
		opts = append(opts, kubevet.FieldManager(cmp.Or(req.FieldManager, "kubevet")))
	}
	if req.Force {
		opts = append(opts, kubevet.Force())
	}
	return cluster.Patch(old, patchType, body, opts...)
}
