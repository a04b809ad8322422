package pass

import "strconv"

// A Cursor is a place in the object. Moving it appends a step to the state, and
// a path is spelled out only for a finding, so valid input allocates nothing.
type Cursor struct {
	state *State
	at    int32 // index into state.steps
}

// AnyCursor stands for validation.Cursor, which is defined as a [Cursor].
type AnyCursor interface {
	~struct {
		state *State
		at    int32
	}
}

// A step leads from one place to the next, or marks all places below it.
type step struct {
	name   string
	parent int32
	kind   Kind
}

// A Kind of step is one of the constants, or else the index of an item of a list.
type Kind int32

// The kinds of step. Each is named after the function that takes it.
const (
	Field Kind = -1 - iota
	Key
	Ratchet // from here on they are marks, which stay in the same place
	Waive
	WaivedBy
	Earns
	Scope
)

const root = 0

// State returns the state of the cursor's pass.
func (c Cursor) State() *State { return c.state }

// Step moves the cursor, or sets a mark.
func (c Cursor) Step(kind Kind, name string) Cursor {
	s := c.state
	s.steps = append(s.steps, step{name, c.at, kind})
	return Cursor{s, int32(len(s.steps) - 1)}
}

// Root moves to the top of the object.
func (c Cursor) Root() Cursor { return Cursor{c.state, root} }

// Parent moves one field, index or key up.
func (c Cursor) Parent() Cursor {
	steps := c.state.steps
	for steps[c.at].kind < Key {
		c.at = steps[c.at].parent
	}
	return Cursor{c.state, steps[c.at].parent}
}

// Path spells the place as the server does.
func (c Cursor) Path() string {
	var room [128]byte
	return string(c.state.spell(room[:0], c.at))
}

func (s *State) spell(path []byte, at int32) []byte {
	if at == root {
		return path
	}
	last := s.steps[at]
	path = s.spell(path, last.parent)
	switch {
	case last.kind >= 0:
		path = append(strconv.AppendInt(append(path, '['), int64(last.kind), 10), ']')
	case last.kind == Key, last.kind == Field && last.name == "":
		path = append(append(append(path, '['), last.name...), ']')
	case last.kind == Field:
		if len(path) > 0 {
			path = append(path, '.')
		}
		path = append(path, last.name...)
	}
	return path
}
