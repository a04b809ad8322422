package validation

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
)

// A Cursor is a place in the object under validation. It knows the request,
// and takes the findings about that place. Moving it allocates nothing: its
// path is spelled out only for a finding.
//
// A Cursor is valid until its [Pass] ends, and is not for concurrent use.
type Cursor struct {
	pass *Pass
	at   int32 // index into pass.steps
}

// A step leads from one place to the next, or marks all places below it.
type step struct {
	name   string
	parent int32
	index  int32 // a list index, or one of the kinds below
}

const (
	fieldStep int32 = -1 - iota
	keyStep
	ratchetMark
	waiverMark
	waivedMark
	earningMark
	scopeMark
)

const root = 0

func (c Cursor) step(name string, index int32) Cursor {
	p := c.pass
	p.steps = append(p.steps, step{name, c.at, index})
	return Cursor{p, int32(len(p.steps) - 1)}
}

// Field moves to a field of a struct.
func (c Cursor) Field(name string) Cursor { return c.step(name, fieldStep) }

// Index moves to an item of a list.
func (c Cursor) Index(i int) Cursor { return c.step("", int32(i)) }

// Key moves to an entry of a map.
func (c Cursor) Key(key string) Cursor { return c.step(key, keyStep) }

// At moves along a path that was built elsewhere.
func (c Cursor) At(path *field.Path) Cursor {
	if path == nil {
		return c
	}
	return c.Field(path.String())
}

// Root moves to the top of the object. It serves where the server's path for a
// finding does not follow from the place of its cause.
func (c Cursor) Root() Cursor { return Cursor{c.pass, root} }

// Parent moves one field, index or key up.
func (c Cursor) Parent() Cursor {
	steps := c.pass.steps
	for steps[c.at].index < keyStep {
		c.at = steps[c.at].parent
	}
	return Cursor{c.pass, steps[c.at].parent}
}

// Path spells the place as the server does, such as "spec.ports[0].port".
func (c Cursor) Path() string {
	var room [128]byte
	return string(c.pass.spell(room[:0], c.at))
}

func (p *Pass) spell(path []byte, at int32) []byte {
	if at == root {
		return path
	}
	s := p.steps[at]
	path = p.spell(path, s.parent)
	switch {
	case s.index >= 0:
		path = append(strconv.AppendInt(append(path, '['), int64(s.index), 10), ']')
	case s.index == keyStep, s.index == fieldStep && s.name == "":
		path = append(append(append(path, '['), s.name...), ']')
	case s.index == fieldStep:
		if len(path) > 0 {
			path = append(path, '.')
		}
		path = append(path, s.name...)
	}
	return path
}

// Request returns the request under way, which must not be changed.
func (c Cursor) Request() *Request { return &c.pass.request }

// Enabled reports whether a gate is on.
func (c Cursor) Enabled(gate featuregates.Gate) bool { return c.pass.request.Gates.Enabled(gate) }

// Before reports whether the release is older than r.
func (c Cursor) Before(r featuregates.Release) bool { return c.pass.request.Gates.Release() < r }

// Since reports whether the release is r or newer.
func (c Cursor) Since(r featuregates.Release) bool { return !c.Before(r) }

// Creating reports whether the object is new, as opposed to an update.
func (c Cursor) Creating() bool { return c.pass.creating }
