package rest

import (
	"errors"
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/registry"
)

// An Error is a refusal. Any other error means that the call was wrong, not the object.
type Error struct {
	// Errors holds at least one cause, with its rule id in Origin.
	Errors field.ErrorList
	Status *apierrors.StatusError
	// Cause says more as a value, if there is more to say: a *decode.Error, a *registry.Error or an *admission.Refusal.
	Cause error
}

func (e *Error) Error() string { return e.Status.Error() }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

var reasons = map[int32]metav1.StatusReason{
	http.StatusBadRequest:            metav1.StatusReasonBadRequest,
	http.StatusNotFound:              metav1.StatusReasonNotFound,
	http.StatusMethodNotAllowed:      metav1.StatusReasonMethodNotAllowed,
	http.StatusRequestEntityTooLarge: metav1.StatusReasonRequestEntityTooLarge,
	http.StatusUnsupportedMediaType:  metav1.StatusReasonUnsupportedMediaType,
	http.StatusUnprocessableEntity:   metav1.StatusReasonInvalid,
	http.StatusNotImplemented:        "NotImplemented",
}

// StatusError returns a status with a code, and the reason that goes with it.
func StatusError(code int32, format string, args ...any) *apierrors.StatusError {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Reason: reasons[code], Message: fmt.Sprintf(format, args...)}}
}

// refusal is a refusal with one cause.
func refusal(code int32, rule, path string, value any, format string, args ...any) *Error {
	status := StatusError(code, format, args...)
	return withCause(status, rule, path, value, status.ErrStatus.Message)
}

func withCause(status *apierrors.StatusError, rule, path string, value any, detail string) *Error {
	return &Error{Status: status, Errors: field.ErrorList{{Type: field.ErrorTypeInvalid, Field: path, BadValue: value, Detail: detail, Origin: rule}}}
}

// conflict refuses a write that was made for another object, or for another version of it.
func (w *write) conflict(obj runtime.Object, rule, path, value, format string, args ...any) *Error {
	why := fmt.Errorf(format, args...)
	return withCause(apierrors.NewConflict(w.Version.Resource().GroupResource(), obj.(metav1.Object).GetName(), why), rule, path, value, why.Error())
}

// refusalOf turns an error of the registry or of a plugin into a refusal, and leaves any other as it is.
func refusalOf(err error) error {
	if err == nil {
		return nil
	}
	if denied, ok := errors.AsType[*admission.Refusal](err); ok {
		return &Error{Errors: denied.Errors, Status: denied.Status, Cause: denied}
	}
	why, ok := errors.AsType[*registry.Error](err)
	if !ok {
		return err
	}
	refused := refusal(why.Code, why.Rule, why.Field, why.Value, "%s", why.Message)
	refused.Cause = why
	return refused
}

// InvalidOptions refuses the options of a request, such as "PatchOptions", if there are errors.
func InvalidOptions(kind string, errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return invalid(schema.GroupKind{Group: metav1.GroupName, Kind: kind}, "", errs.WithOrigin("request.options"))
}

// invalid is apierrors.NewInvalid with only the first errors in its message,
// since that takes time with the square of their number.
func invalid(kind schema.GroupKind, name string, errs field.ErrorList) *Error {
	const named = 100
	refused := apierrors.NewInvalid(kind, name, errs[:min(len(errs), named)])
	if status := &refused.ErrStatus; len(errs) > named {
		status.Message += fmt.Sprintf(" and %d more", len(errs)-named)
		for _, err := range errs[named:] {
			status.Details.Causes = append(status.Details.Causes, metav1.StatusCause{Type: metav1.CauseType(err.Type), Message: err.ErrorBody(), Field: err.Field})
		}
	}
	return &Error{Errors: errs, Status: refused}
}

func (w *write) isSecret() bool { return w.Version.Kind.GroupKind == schema.GroupKind{Kind: "Secret"} }

// quote is the one way for another library's words into a refusal. The patch,
// merge and YAML libraries repeat the values that they fail on.
func quote(err error, secret bool) string {
	if secret {
		return "the details are withheld, since they may repeat a Secret's values"
	}
	return err.Error()
}
