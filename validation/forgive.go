package validation

import (
	"github.com/kubevet/kubevet/internal/pass"
)

// Ratchet returns the same place, where an update may keep a bad value. An error
// at or below it is forgiven if the old object broke the same rule with the same
// value at or below it. On a single field that means "unchanged"; on a list it
// also lets an item move.
//
// In a map list of your own kind, the old item is the one with the same keys, as
// for a custom resource. In any other list it is the one with the same index.
func (c Cursor) Ratchet() Cursor { return c.step(pass.Ratchet, "") }

// Waive returns the same place, where an update may go on breaking a rule. An
// error at or below it is forgiven if the old object has any error, anywhere,
// under the same waiver id.
func (c Cursor) Waive(id string) Cursor { return c.step(pass.Waive, id) }

// SetPrecedent states that an object which gets here, once stored, makes
// [Cursor.HasPrecedent] true for its updates.
//
// A precedent is for what [Cursor.Waive] cannot say: where the old object
// changes which rules apply, or earns forgiveness without breaking a rule.
func (c Cursor) SetPrecedent(id string) { c.state().SetPrecedent(id) }

// HasPrecedent reports whether the rules, run over the old object, set a
// precedent. Asking makes them run again, so ask only where it matters.
func (c Cursor) HasPrecedent(id string) bool { return c.state().HasPrecedent(id) }
