package validation

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/kubevet/kubevet/validation/internal/compare"
)

// Equal reports whether two values mean the same to the server: an empty list
// or map is an absent one, and quantities and times compare by value.
func Equal[T any](a, b *T) bool {
	return compare.Equal(reflect.ValueOf(a), reflect.ValueOf(b))
}

// Immutable checks that an update leaves a field as it was. For a field with
// parts, the message names those that changed.
func Immutable[T any](c Cursor, value, old *T) bool {
	if Equal(value, old) {
		return true
	}
	now, before := reflect.Indirect(reflect.ValueOf(*value)), reflect.Indirect(reflect.ValueOf(*old))
	switch {
	case !before.IsValid() || before.Kind() == reflect.String && before.IsZero():
		c.Invalid("immutable", shown(now), "cannot be added to an existing object")
	case compare.Scalar(before):
		c.Invalid("immutable", shown(now), "cannot be changed; it was %#v", before.Interface())
	default:
		c.Invalid("immutable", Omitted, "cannot be changed, and this update changes %s", Changes(c, value, old))
	}
	return false
}

func shown(v reflect.Value) any {
	if v.IsValid() && compare.Scalar(v) {
		return v.Interface()
	}
	return Omitted
}

// Changes names, for a message, the fields at or below c in which two values
// differ. It never shows what they hold.
func Changes[T any](c Cursor, value, old *T) string {
	const most = 8
	paths := compare.Differences(c.Path(), reflect.ValueOf(value), reflect.ValueOf(old))
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}
