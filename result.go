package kubevet

import (
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/validation"
)

// A Result is what comes of a write. Beside a refusal it has no object, but
// still has the warnings and drops that were known by then.
type Result struct {
	// Object is the object as it would be stored, in the version that was sent,
	// and unstructured if that was. It shares no memory with the arguments.
	Object runtime.Object
	// Parent is the object to store where Object is only a view of it, as a Scale
	// is. It is unstructured if the old object was.
	Parent   runtime.Object
	Warnings []Warning
	Dropped  []Drop
}

// A Warning is advice that comes back with an answer.
type Warning = validation.Warning

// A Drop is a field that was not stored because its gate is off.
type Drop = validation.Drop

// An Error is a refusal. It unwraps to the *apierrors.StatusError that client-go
// would return, so apierrors.IsInvalid and its like work on it. An error of
// another type means that the call was wrong, not the object.
type Error struct {
	// Errors holds at least one cause. Each has its rule id in Origin.
	Errors field.ErrorList

	status *apierrors.StatusError
}

func (e *Error) Error() string { return e.status.Error() }

// Unwrap returns the *apierrors.StatusError.
func (e *Error) Unwrap() error { return e.status }

// Status returns the body of the server's answer, HTTP code included.
func (e *Error) Status() metav1.Status { return e.status.Status() }

// invalid is the refusal for what a strategy found.
func invalid(kind schema.GroupKind, name string, errs field.ErrorList) *Error {
	for _, err := range errs {
		if status, ok := err.BadValue.(*apierrors.StatusError); ok {
			return &Error{Errors: errs, status: status}
		}
	}
	// NewInvalid takes time with the square of the number of errors, so the message names only the first.
	const named = 100
	status := apierrors.NewInvalid(kind, name, errs[:min(len(errs), named)])
	if rest := errs[min(len(errs), named):]; len(rest) > 0 {
		status.ErrStatus.Message += fmt.Sprintf(" and %d more", len(rest))
		for _, err := range rest {
			cause := metav1.StatusCause{Type: metav1.CauseType(err.Type), Message: err.ErrorBody(), Field: err.Field}
			status.ErrStatus.Details.Causes = append(status.ErrStatus.Details.Causes, cause)
		}
	}
	return &Error{Errors: errs, status: status}
}

// refusal is a refusal with one cause, and a status other than Invalid.
func refusal(code int32, reason metav1.StatusReason, rule, path string, value any, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	return &Error{
		Errors: field.ErrorList{{Type: field.ErrorTypeInvalid, Field: path, BadValue: value, Detail: message, Origin: rule}},
		status: &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Reason: reason, Message: message}},
	}
}
