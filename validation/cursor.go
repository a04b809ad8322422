package validation

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
)

// A Cursor is a place in the object under validation. It knows the request,
// and takes the findings about that place. Moving it allocates nothing: its
// path is spelled out only for a finding.
//
// A Cursor is valid only during the call that it was passed to, and is not for concurrent use.
type Cursor pass.Cursor

func (c Cursor) state() *pass.State { return pass.Cursor(c).State() }

func (c Cursor) step(kind pass.Kind, name string) Cursor {
	return Cursor(pass.Cursor(c).Step(kind, name))
}

// Field moves to a field of a struct.
func (c Cursor) Field(name string) Cursor { return c.step(pass.Field, name) }

// Index moves to an item of a list.
func (c Cursor) Index(i int) Cursor { return c.step(pass.Kind(i), "") }

// Key moves to an entry of a map.
func (c Cursor) Key(key string) Cursor { return c.step(pass.Key, key) }

// At moves along a path that was built elsewhere.
func (c Cursor) At(path *field.Path) Cursor {
	if path == nil {
		return c
	}
	return c.Field(path.String())
}

// Root moves to the top of the object. It serves where the server's path for a
// finding does not follow from the place of its cause.
func (c Cursor) Root() Cursor { return Cursor(pass.Cursor(c).Root()) }

// Parent moves one field, index or key up.
func (c Cursor) Parent() Cursor { return Cursor(pass.Cursor(c).Parent()) }

// Path spells the place as the server does, such as "spec.ports[0].port".
func (c Cursor) Path() string { return pass.Cursor(c).Path() }

// Request returns the request under way, which must not be changed.
func (c Cursor) Request() *Request { return c.state().Request.(*Request) }

// Enabled reports whether a gate is on.
func (c Cursor) Enabled(gate featuregates.Gate) bool { return c.state().Gates.Enabled(gate) }

// Before reports whether the release is older than r.
func (c Cursor) Before(r featuregates.Release) bool { return c.state().Gates.Release() < r }

// Since reports whether the release is r or newer.
func (c Cursor) Since(r featuregates.Release) bool { return !c.Before(r) }

// Creating reports whether the object is new, as opposed to an update.
func (c Cursor) Creating() bool { return c.state().Creating }
