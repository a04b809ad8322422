// Package pass is the machinery behind validation.Cursor: the state of one pass
// of rules over an object, how an update's errors are forgiven, and how gated
// fields are dropped. Package validation documents what rules see of it.
package pass

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
)

// State is what a pass knows, and what it has found so far.
type State struct {
	Request  any // a *validation.Request, which cannot be named from here
	Gates    featuregates.Set
	Creating bool
	ListKeys func(path []string) []string

	Errors   []Error
	Warnings []Warning
	Dropped  []Drop

	steps      []step
	gating     gating
	precedents precedents
	usage      usage
	overLimit  *field.Error
}

// An Error refuses the object, unless a mark above its place forgives it.
type Error struct {
	*field.Error
	Status *apierrors.StatusError // nil for the usual 422
	at     int32
}

// A Warning converts to a validation.Warning.
type Warning struct{ Field, Rule, Message string }

// A Drop converts to a validation.Drop.
type Drop struct {
	Field string
	Gate  featuregates.Gate
}

// Start returns the top of the object, in a state that is new or was reset.
func (s *State) Start() Cursor {
	if s.steps == nil {
		s.steps = make([]step, 1, 512)
	}
	return Cursor{s, root}
}

// Reset empties the state for another pass. It keeps the memory of the steps,
// unless a huge object has made that too much to hold on to.
func (s *State) Reset() {
	const mostSteps = 1 << 18
	if steps := s.steps; cap(steps) <= mostSteps {
		*s = State{steps: steps[:1]}
	} else {
		*s = State{}
	}
}

// AddError records an error at the cursor's place.
func (c Cursor) AddError(err *field.Error, status *apierrors.StatusError) {
	c.state.Errors = append(c.state.Errors, Error{err, status, c.at})
	c.state.countError(err)
}
