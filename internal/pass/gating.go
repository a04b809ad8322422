package pass

import (
	"slices"

	"github.com/kubevet/kubevet/featuregates"
)

// Prune runs gate statements over obj, dropping the fields whose gate is off and
// which old does not use. Old is nil on create, and is never changed.
func Prune[C AnyCursor, T any](c C, gates func(C, *T), obj, old *T) {
	g := &Cursor(c).state.gating
	if old != nil {
		*g = gating{mode: surveying}
		gates(c, old)
	}
	// Parts of obj may be those of old, as its spec is in an update of the status.
	if copier, ok := any(obj).(interface{ DeepCopy() *T }); ok && g.oldHoldsDrop {
		*obj = *copier.DeepCopy()
	}
	g.mode = dropping
	gates(c, obj)
	*g = gating{}
}

// ListGated records a drop for each gated field that is set in obj, whether its
// gate is on or off, and changes nothing.
func ListGated[C AnyCursor, T any](c C, gates func(C, *T), obj *T) {
	g := &Cursor(c).state.gating
	g.mode = listing
	gates(c, obj)
	*g = gating{}
}

// gating is the state of a run of gate statements.
type gating struct {
	mode gatingMode
	uses []gateUse // of gates that are off
	// oldHoldsDrop says that the old object has a field that may go although it has it.
	oldHoldsDrop bool
}

type gatingMode uint8

const (
	dropping  gatingMode = iota // drop what is not among the uses
	surveying                   // collect the old object's uses, and change nothing
	listing                     // report every gated field, and change nothing
)

type gateUse struct {
	gate  featuregates.Gate
	scope string
}

// Ignores reports whether the fields of a gate need no look, since it is on.
func (s *State) Ignores(gate featuregates.Gate) bool {
	return s.gating.mode != listing && s.Gates.Enabled(gate)
}

// Surveying reports whether gate statements are running over the old object.
func (s *State) Surveying() bool { return s.gating.mode == surveying }

// OldHoldsDrop notes that the old object has a field that may be dropped all the same.
func (s *State) OldHoldsDrop() { s.gating.oldHoldsDrop = true }

// Drops is called where an object uses a gate, and reports whether that field has to go.
func (c Cursor) Drops(gate featuregates.Gate, keptByOld bool) bool {
	s, g := c.state, &c.state.gating
	if s.Ignores(gate) {
		return false
	}
	use := gateUse{gate, c.scope()}
	known := slices.Contains(g.uses, use)
	switch {
	case g.mode == surveying:
		if !known {
			g.uses = append(g.uses, use)
		}
		g.oldHoldsDrop = g.oldHoldsDrop || !keptByOld
		return false
	case known && keptByOld:
		return false
	}
	s.Dropped = append(s.Dropped, Drop{Field: c.Path(), Gate: gate})
	return g.mode == dropping
}

func (c Cursor) scope() string {
	for at := c.at; at != root; at = c.state.steps[at].parent {
		if mark := c.state.steps[at]; mark.kind == Scope {
			return mark.name
		}
	}
	return ""
}
