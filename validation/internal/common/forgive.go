package common

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// WaivedBy is [Cursor.Waive] in one direction: errors below it are forgiven by
// that waiver, but the old object's errors there do not earn it.
func WaivedBy(c Cursor, id string) Cursor { return Cursor(pass.Cursor(c).Step(pass.WaivedBy, id)) }

// Earns is [Cursor.Waive] in the other direction: the old object's errors below it
// earn that waiver, but are not forgiven by it.
func Earns(c Cursor, id string) Cursor { return Cursor(pass.Cursor(c).Step(pass.Earns, id)) }

// RatchetIPs is [Cursor.Ratchet] for a field of legacy addresses or ranges,
// where an update may keep a bad one since 1.33.
func RatchetIPs(c Cursor) Cursor {
	if c.Before(featuregates.V1_33) {
		return c
	}
	return c.Ratchet()
}
