// Package defaults holds what the defaulting functions of every API version share.
package defaults

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
)

// Env is all that a default may depend on. The zero Env is the newest release
// as shipped, on the system clock.
type Env struct {
	Gates featuregates.Set
	// Clock tells the time. Nil means [time.Now].
	Clock func() time.Time
	// Stored says that the object comes back from storage, where an empty list or map becomes an absent one.
	Stored bool
}

// Now returns the clock's time in whole seconds, which is how the server stores it.
func (e Env) Now() metav1.Time {
	if e.Clock == nil {
		return metav1.NewTime(time.Now().Truncate(time.Second))
	}
	return metav1.NewTime(e.Clock().Truncate(time.Second))
}

// Enabled reports whether a gate is on.
func (e Env) Enabled(gate featuregates.Gate) bool { return e.Gates.Enabled(gate) }

// Before reports whether the release is older than r.
func (e Env) Before(r featuregates.Release) bool { return e.Gates.Release() < r }

// Since reports whether the release is r or newer.
func (e Env) Since(r featuregates.Release) bool { return e.Gates.Release() >= r }

// Value gives a field that is zero its default.
func Value[T comparable](field *T, value T) {
	var zero T
	if *field == zero {
		*field = value
	}
}

// Pointer gives an optional field that is nil its default.
func Pointer[T any](field **T, value T) {
	if *field == nil {
		*field = new(value)
	}
}
