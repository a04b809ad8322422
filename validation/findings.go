package validation

import (
	"cmp"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A finding is an error, and the place whose marks may yet forgive it.
type finding struct {
	*field.Error
	at     int32
	status *apierrors.StatusError // nil for the usual 422
}

// Omitted stands in for a value that is secret, or too large to show.
var Omitted = field.OmitValueType{}

// Error refuses the object with an error of any type. The rule is a stable id,
// such as "service.nodePortType". The message says what is wrong, and what
// would be accepted.
func (c Cursor) Error(errorType field.ErrorType, rule string, value any, format string, args ...any) {
	c.add(&field.Error{
		Type:     errorType,
		Field:    cmp.Or(c.Path(), "<nil>"), // the server's spelling of no path
		BadValue: value,
		Detail:   fmt.Sprintf(format, args...),
		Origin:   rule,
	})
}

func (c Cursor) add(err *field.Error) {
	c.pass.errors = append(c.pass.errors, finding{Error: err, at: c.at})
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
	c.Error(field.ErrorTypeInternal, rule, Omitted, "%s", status.Error())
	c.pass.errors[len(c.pass.errors)-1].status = status
}

// Adopt records, under one rule id, errors that another library made. They
// keep their own paths.
func (c Cursor) Adopt(rule string, errs field.ErrorList) {
	for _, err := range errs {
		c.add(err.WithOrigin(rule))
	}
}

// Warn gives advice without refusing the object.
func (c Cursor) Warn(rule, format string, args ...any) {
	c.pass.warnings = append(c.pass.warnings, Warning{Field: c.Path(), Rule: rule, Message: fmt.Sprintf(format, args...)})
}

// ErrorCount returns how many errors the whole pass has so far. A rule that
// only applies once others have passed compares it before and after them.
func (c Cursor) ErrorCount() int { return len(c.pass.errors) }
