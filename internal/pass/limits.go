package pass

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The limits that keep a pass quick and small on any object. The server has none,
// and no real object comes near them. docs/library.md lists them.
const (
	maxErrors = 100_000
	// maxErrorText counts paths, messages and values. Without it, one long name
	// could be repeated in the error of every item of a long list.
	maxErrorText = 64 << 20
	// maxCELWork is in the units of celenv.Estimator.
	maxCELWork = 2_000_000
)

// usage is how much of its limits a pass has used, the old object's share included.
type usage struct{ errorText, celWork int }

// Do runs the steps of a pass. If they go over a limit, that becomes the only error.
func (s *State) Do(steps func()) {
	defer func() {
		if s.overLimit != nil {
			_ = recover() // the panic of giveUp; any other goes on with its stack
			s.Errors = []Error{{Error: s.overLimit}}
		}
	}()
	steps()
}

// giveUp unwinds the rules, which have no way to stop by themselves, up to [State.Do].
func (s *State) giveUp(path, rule, message string) {
	s.overLimit = &field.Error{Type: field.ErrorTypeForbidden, Field: path, BadValue: "", Origin: rule, Detail: message}
	panic(s.overLimit)
}

func (s *State) countError(err *field.Error) {
	value, _ := err.BadValue.(string)
	s.usage.errorText += len(err.Field) + len(err.Detail) + len(value)
	if len(s.Errors) > maxErrors || s.usage.errorText > maxErrorText {
		first := s.Errors[0]
		s.giveUp(first.Field, "limit.errors", fmt.Sprintf("the object is over the limit of %d errors or %d MiB of their text; the first is here: %s",
			maxErrors, maxErrorText>>20, first.Detail))
	}
}

// SpendOnCEL comes before an expression at c is compiled, which nothing can interrupt.
func SpendOnCEL[C AnyCursor](c C, work int) {
	s := Cursor(c).state
	if s.usage.celWork += work; s.usage.celWork > maxCELWork {
		s.giveUp(Cursor(c).Path(), "limit.cel", "the object's CEL expressions, up to this one, are over the limit on the work of compiling them; use fewer, shorter or less deeply nested ones")
	}
}
