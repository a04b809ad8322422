package validation

import (
	"cmp"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/pass"
)

// Omitted stands in for a value that is secret, or too large to show.
var Omitted = field.OmitValueType{}

// Error refuses the object with an error of any type. The rule is a stable id,
// such as "service.nodePortType". The message says what is wrong, and what
// would be accepted.
func (c Cursor) Error(errorType field.ErrorType, rule string, value any, format string, args ...any) {
	pass.Cursor(c).AddError(c.newError(errorType, rule, value, fmt.Sprintf(format, args...)), nil)
}

func (c Cursor) newError(errorType field.ErrorType, rule string, value any, detail string) *field.Error {
	return &field.Error{
		Type:     errorType,
		Field:    cmp.Or(c.Path(), "<nil>"), // the server's spelling of no path
		BadValue: value,
		Detail:   detail,
		Origin:   rule,
	}
}

// Invalid refuses a value that is malformed or out of bounds.
func (c Cursor) Invalid(rule string, value any, format string, args ...any) {
	c.Error(field.ErrorTypeInvalid, rule, value, format, args...)
}

// Required refuses the lack of a value.
func (c Cursor) Required(rule, format string, args ...any) {
	c.Error(field.ErrorTypeRequired, rule, "", format, args...)
}

// Forbidden refuses a value that is well formed, but not allowed here.
func (c Cursor) Forbidden(rule, format string, args ...any) {
	c.Error(field.ErrorTypeForbidden, rule, "", format, args...)
}

// NotSupported refuses a value that is none of the known ones. See also [OneOf].
func (c Cursor) NotSupported(rule string, value any, format string, args ...any) {
	c.Error(field.ErrorTypeNotSupported, rule, value, format, args...)
}

// Duplicate refuses a value that stands in its list already. See also [Seen].
func (c Cursor) Duplicate(rule string, value any, format string, args ...any) {
	c.Error(field.ErrorTypeDuplicate, rule, value, format, args...)
}

// NotFound refuses a reference to something that the object does not declare.
func (c Cursor) NotFound(rule string, value any, format string, args ...any) {
	c.Error(field.ErrorTypeNotFound, rule, value, format, args...)
}

// Refuse is for the few refusals that the server does not answer with 422
// Invalid. It records an error, and the status becomes [Report.Status].
func (c Cursor) Refuse(rule string, status *apierrors.StatusError) {
	pass.Cursor(c).AddError(c.newError(field.ErrorTypeInternal, rule, Omitted, status.Error()), status)
}

// Adopt records, under one rule id, errors that another library made. They
// keep their own paths.
func (c Cursor) Adopt(rule string, errs field.ErrorList) {
	for _, err := range errs {
		pass.Cursor(c).AddError(err.WithOrigin(rule), nil)
	}
}

// Warn gives advice without refusing the object.
func (c Cursor) Warn(rule, format string, args ...any) {
	s := c.state()
	s.Warnings = append(s.Warnings, pass.Warning{Field: c.Path(), Rule: rule, Message: fmt.Sprintf(format, args...)})
}

// ErrorCount returns how many errors the whole object has so far. A rule that
// only applies once others have passed compares it before and after them.
func (c Cursor) ErrorCount() int { return len(c.state().Errors) }
