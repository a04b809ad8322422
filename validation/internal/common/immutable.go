package common

import (
	"reflect"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/compare"
)

// FieldImmutable starts a message exactly where the server's has these words.
// Clients such as Flux and kapp replace the object when they see them.
const FieldImmutable = apivalidation.FieldImmutableErrorMsg

// Unchanged is [Immutable] where the server's message lacks [FieldImmutable].
func Unchanged[T any](c Cursor, value, old *T) bool {
	if Equal(value, old) {
		return true
	}
	shown, how := compare.Change(c.Path(), reflect.ValueOf(value), reflect.ValueOf(old))
	c.Invalid("immutable", shown, "cannot be changed%s", how)
	return false
}

// ImmutableSince returns [FieldImmutable] from a release on, and other words before it.
func ImmutableSince(c Cursor, release featuregates.Release) string {
	if c.Before(release) {
		return "cannot be changed"
	}
	return FieldImmutable
}
