package validation

import (
	"reflect"
	"slices"

	"github.com/kubevet/kubevet/featuregates"
)

// Gated states that a field exists only under a gate. While the gate is off the
// field is dropped, unless the old object uses a field of that gate anywhere.
//
// It belongs in a function that [Prune] runs, such as a strategy's Gates.
func Gated[V any](c Cursor, gate featuregates.Gate, field *V) {
	if c.pass.gating.mode != listing && c.Enabled(gate) {
		return
	}
	if !reflect.ValueOf(field).Elem().IsZero() && c.Drops(gate) {
		var zero V
		*field = zero
	}
}

// GatedDependent is [Gated] for a field that is no use of the gate by itself,
// such as the status of a gated part of the spec: only other fields of the old
// object keep it.
func GatedDependent[V any](c Cursor, gate featuregates.Gate, field *V) {
	if c.pass.gating.mode != surveying {
		Gated(c, gate, field)
	} else if !c.Enabled(gate) && !reflect.ValueOf(field).Elem().IsZero() {
		c.pass.gating.oldHoldsDrop = true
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
func (c Cursor) Drops(gate featuregates.Gate) bool { return c.drops(gate, true) }

// DropsAlways is [Cursor.Drops] for a field that goes whatever the old object holds.
func (c Cursor) DropsAlways(gate featuregates.Gate) bool { return c.drops(gate, false) }

// CountsAsUse states that an old object that gets here keeps the fields of a
// gate, although it may hold none of them itself. It drops nothing.
func (c Cursor) CountsAsUse(gate featuregates.Gate) {
	if c.pass.gating.mode == surveying {
		c.Drops(gate)
	}
}

// Scope returns the same place, set apart for gated fields: those at or below
// it are kept only by what the old object uses in a scope of the same name.
func (c Cursor) Scope(name string) Cursor { return c.step(name, scopeMark) }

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
	surveying                   // collect the uses, and change nothing
	listing                     // report every gated field, and change nothing
)

type gateUse struct {
	gate  featuregates.Gate
	scope string
}

func (c Cursor) drops(gate featuregates.Gate, keptByOld bool) bool {
	p, g := c.pass, &c.pass.gating
	if g.mode != listing {
		if c.Enabled(gate) {
			return false
		}
		use := gateUse{gate, c.scope()}
		known := slices.Contains(g.uses, use)
		if g.mode == surveying && !known {
			g.uses = append(g.uses, use)
		}
		g.oldHoldsDrop = g.oldHoldsDrop || g.mode == surveying && !keptByOld
		if g.mode == surveying || known && keptByOld {
			return false
		}
	}
	p.dropped = append(p.dropped, Drop{Field: c.Path(), Gate: gate})
	return g.mode == dropping
}

func (c Cursor) scope() string {
	for at := c.at; at != root; at = c.pass.steps[at].parent {
		if s := c.pass.steps[at]; s.index == scopeMark {
			return s.name
		}
	}
	return ""
}

// Prune runs gate statements over obj, dropping the fields whose gate is off and
// which old does not use. Old is nil on create, and is never changed.
func Prune[T any](c Cursor, gates func(Cursor, *T), obj, old *T) {
	g := &c.pass.gating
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

// GatedFields returns each field of obj that gate statements speak of, with its
// gate, on or off. Given a completely filled object, that is all of them.
func GatedFields[T any](req Request, gates func(Cursor, *T), obj *T) []Drop {
	p := Begin(req, true)
	p.gating.mode = listing
	gates(p.Cursor(), obj)
	return p.End().Dropped
}
