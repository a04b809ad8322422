package kubevet

import (
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/types"
)

// decode returns a typed copy of obj, without the fields that the release does not have.
func (c *Cluster) decode(version *types.Kind, obj runtime.Object, o options, result *Result) (runtime.Object, error) {
	var findings []decode.Finding
	if content, ok := obj.(runtime.Unstructured); ok {
		obj = version.New()
		findings = decode.Unstructured(content.UnstructuredContent(), obj, c.Gates())
	} else {
		if o.patched { // a patch is worked out in the server, and keeps what it leaves empty
			obj = obj.DeepCopyObject()
		} else {
			obj = clone.AsSent(obj)
		}
		findings = decode.Prune(obj, c.Gates())
	}
	if err := judgeDecoding(version.GroupVersionKind().Kind, findings, o.unknownFields, result); err != nil {
		return nil, err
	}
	return obj, nil
}

// judgeDecoding returns the refusal that findings amount to, if any, and adds the others to result.
func judgeDecoding(kind string, findings []decode.Finding, unknown FieldValidation, result *Result) error {
	var errs field.ErrorList
	cause := &decode.Error{}
	code, reason := int32(http.StatusNotImplemented), reasonNotImplemented
	for _, f := range findings {
		switch {
		case f.Rule == decode.Dropped:
			result.Dropped = append(result.Dropped, Drop{Field: f.Path, Gate: f.Gate})
		case f.Rule == decode.NotSupported:
			errs, cause.Findings = append(errs, decodeError(f)), append(cause.Findings, f)
		case f.Rule == decode.WrongType, unknown == Strict:
			errs, cause.Findings = append(errs, decodeError(f)), append(cause.Findings, f)
			code, reason = http.StatusBadRequest, metav1.StatusReasonBadRequest
		case unknown == Warn:
			result.Warnings = append(result.Warnings, Warning{Field: f.Path, Rule: f.Rule, Message: f.Message})
		case unknown != Ignore:
			return fmt.Errorf("kubevet: UnknownFields takes Warn, Strict or Ignore, and got %d", unknown)
		}
	}
	if len(errs) == 0 {
		return nil
	}
	return &Error{Errors: errs, cause: cause, status: &apierrors.StatusError{ErrStatus: metav1.Status{
		Status: metav1.StatusFailure, Code: code, Reason: reason,
		Message: "cannot read the " + kind + ": " + cause.Error(),
	}}}
}

func decodeError(f decode.Finding) *field.Error {
	err := &field.Error{Type: field.ErrorTypeForbidden, Field: f.Path, BadValue: f.Value, Detail: f.Message, Origin: f.Rule}
	if f.Rule == decode.WrongType {
		err.Type = field.ErrorTypeTypeInvalid
	}
	if f.Value == nil {
		err.BadValue = field.OmitValueType{}
	}
	return err
}
