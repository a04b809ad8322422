// Package gating holds the gate statements that only the oddities of built-in kinds need.
package gating

import (
	"reflect"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// Dependent is [Gated] for a field that is no use of the gate by itself, such as
// the status of a gated part of the spec: only other fields of the old object keep it.
func Dependent[V any](c Cursor, gate featuregates.Gate, field *V) {
	if state := pass.Cursor(c).State(); !state.Surveying() {
		Gated(c, gate, field)
	} else if !c.Enabled(gate) && !reflect.ValueOf(field).Elem().IsZero() {
		state.OldHoldsDrop()
	}
}

// DropsAlways is [Cursor.Drops] for a field that goes whatever the old object holds.
func DropsAlways(c Cursor, gate featuregates.Gate) bool { return pass.Cursor(c).Drops(gate, false) }

// CountsAsUse states that an old object that gets here keeps the fields of a
// gate, although it may hold none of them itself. It drops nothing.
func CountsAsUse(c Cursor, gate featuregates.Gate) {
	if pass.Cursor(c).State().Surveying() {
		c.Drops(gate)
	}
}
