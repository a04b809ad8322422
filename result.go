package kubevet

import (
	"errors"
	"fmt"
	"strings"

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
	cause  error
}

func (e *Error) Error() string { return e.status.Error() }

// Unwrap returns the *apierrors.StatusError.
func (e *Error) Unwrap() error { return e.status }

// As lets errors.As find the cause of the refusal, if it has one besides its status.
func (e *Error) As(target any) bool { return e.cause != nil && errors.As(e.cause, target) }

// Status returns the body of the server's answer, HTTP code included.
func (e *Error) Status() metav1.Status { return e.status.Status() }

// invalid is the refusal for what a strategy found.
func invalid(kind schema.GroupKind, name string, errs field.ErrorList) *Error {
	// NewInvalid would take time with the square of the number of errors.
	causes := make([]metav1.StatusCause, len(errs))
	for i, err := range errs {
		causes[i] = metav1.StatusCause{Type: metav1.CauseType(err.Type), Message: err.ErrorBody(), Field: err.Field}
	}
	status := apierrors.NewInvalid(kind, name, nil)
	status.ErrStatus.Details.Causes = causes
	status.ErrStatus.Message += ": " + listCauses(causes)
	return &Error{Errors: errs, status: status}
}

// listCauses words the first hundred causes as the server does.
func listCauses(causes []metav1.StatusCause) string {
	const named = 100
	var seen validation.Seen[string]
	var texts []string
	for _, cause := range causes[:min(len(causes), named)] {
		if text := cause.Field + ": " + cause.Message; seen.Add(text) {
			texts = append(texts, text)
		}
	}
	list := strings.Join(texts, ", ")
	if len(texts) > 1 {
		list = "[" + list + "]"
	}
	if len(causes) > named {
		list += fmt.Sprintf(" and %d more", len(causes)-named)
	}
	return list
}

// refusal is a refusal with one cause, and a status other than Invalid.
func refusal(code int32, reason metav1.StatusReason, rule, path string, value any, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	return &Error{
		Errors: field.ErrorList{{Type: field.ErrorTypeInvalid, Field: path, BadValue: value, Detail: message, Origin: rule}},
		status: &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Reason: reason, Message: message}},
	}
}
