package validation

import (
	"reflect"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/kubevet/kubevet/validation/internal/compare"
)

// Equal reports whether two values mean the same to the server: an empty list
// or map is an absent one, and quantities and times compare by value.
func Equal[T any](a, b *T) bool {
	return compare.Equal(reflect.ValueOf(a), reflect.ValueOf(b))
}

// Immutable checks that an update leaves a field as it was. The message starts with
// apimachinery's FieldImmutableErrorMsg, on which clients such as Flux and kapp
// replace the object. For a field with parts, it names those that changed.
func Immutable[T any](c Cursor, value, old *T) bool {
	if Equal(value, old) {
		return true
	}
	shown, how := compare.Change(c.Path(), reflect.ValueOf(value), reflect.ValueOf(old))
	c.Invalid("immutable", shown, "%s%s", apivalidation.FieldImmutableErrorMsg, how)
	return false
}

// Changes names, for a message, the fields at or below c in which two values
// differ. It never shows what they hold.
func Changes[T any](c Cursor, value, old *T) string {
	return compare.Changes(c.Path(), reflect.ValueOf(value), reflect.ValueOf(old))
}
