package validation

import (
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/pass"
)

// Check runs rules over a new object, and returns what they refuse.
//
//	errs := validation.Check(validation.Request{}, core.Service, service)
func Check[T any](req Request, rules func(Cursor, *T), obj *T) field.ErrorList {
	return Run(req, func(c Cursor, obj, _ *T) { rules(c, obj) }, obj, nil).Errors
}

// CheckUpdate runs rules over an object that replaces old, forgiving what they
// allow old to pass on, and then runs transition. Either may be nil.
func CheckUpdate[T any](req Request, rules func(Cursor, *T), transition func(c Cursor, obj, old *T), obj, old *T) field.ErrorList {
	return Run(req, func(c Cursor, obj, old *T) { pass.Enforce(c, rules, transition, obj, old) }, obj, old).Errors
}

// Run calls any step that takes both objects, such as a strategy's Warnings, and
// returns all that it finds. Old is nil on create. Nothing is forgiven.
func Run[T any](req Request, step func(c Cursor, obj, old *T), obj, old *T) Report {
	r := runs.Get().(*run)
	c := r.start(&req, old == nil)
	r.state.Do(func() { step(c, obj, old) })
	return r.end()
}

// A run is the memory of one pass, which the next one reuses.
type run struct {
	request Request
	state   pass.State
}

var runs = sync.Pool{New: func() any { return new(run) }}

func (r *run) start(req *Request, creating bool) Cursor {
	r.request = *req
	r.state.Request, r.state.Gates, r.state.Creating = &r.request, req.Gates, creating
	r.state.ListKeys = req.ListKeys
	return Cursor(r.state.Start())
}

func (r *run) end() Report {
	report := newReport(&r.state)
	r.request = Request{}
	r.state.Reset()
	runs.Put(r)
	return report
}
