package validation

import (
	"reflect"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
)

// Gated states that a field exists only under a gate. While the gate is off the
// field is dropped, unless the old object uses a field of that gate anywhere.
//
// It belongs in a strategy's Gates function.
func Gated[V any](c Cursor, gate featuregates.Gate, field *V) {
	if c.state().Ignores(gate) {
		return
	}
	if !reflect.ValueOf(field).Elem().IsZero() && c.Drops(gate) {
		var zero V
		*field = zero
	}
}

// GatedList is [Gated] for a list that counts as unused while it is empty.
func GatedList[S ~[]E, E any](c Cursor, gate featuregates.Gate, list *S) {
	if len(*list) > 0 && c.Drops(gate) {
		*list = nil
	}
}

// Drops is [Gated] for an irregular drop. Call it where the object uses the
// gate, and change the object only if it returns true:
//
//	if policy == Bidirectional && c.Field("policy").Drops(gate) {
//		spec.Policy = Default
//	}
func (c Cursor) Drops(gate featuregates.Gate) bool { return pass.Cursor(c).Drops(gate, true) }

// Scope returns the same place, set apart for gated fields: those at or below
// it are kept only by what the old object uses in a scope of the same name.
func (c Cursor) Scope(name string) Cursor { return c.step(pass.Scope, name) }
