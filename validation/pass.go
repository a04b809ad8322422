package validation

import (
	"sync"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Check runs rules over a new object, and returns what they refuse.
//
//	errs := validation.Check(validation.Request{}, core.Service, service)
func Check[T any](req Request, rules func(Cursor, *T), obj *T) field.ErrorList {
	p := Begin(req, true)
	rules(p.Cursor(), obj)
	return p.End().Errors
}

// CheckUpdate runs rules over an object that replaces old, forgiving what they
// allow old to pass on, and then runs transition. Either may be nil.
func CheckUpdate[T any](req Request, rules func(Cursor, *T), transition func(c Cursor, obj, old *T), obj, old *T) field.ErrorList {
	p := Begin(req, false)
	Enforce(p.Cursor(), rules, transition, obj, old)
	return p.End().Errors
}

// A Pass collects the findings of one request. It is for code that runs several
// steps, as package strategy does; [Check] and [CheckUpdate] cover the rest.
type Pass struct {
	request  Request
	creating bool
	steps    []step

	errors   []finding
	warnings []Warning
	dropped  []Drop
	gating   gating

	precedents precedents
}

// A pass that grew past this many steps is left to the garbage collector.
const maxPooledSteps = 1 << 18

var passes = sync.Pool{New: func() any { return &Pass{steps: make([]step, 1, 512)} }}

// Begin starts a pass over a new object, or over an update.
func Begin(req Request, creating bool) *Pass {
	p := passes.Get().(*Pass)
	p.request, p.creating = req, creating
	return p
}

// Cursor returns the top of the object.
func (p *Pass) Cursor() Cursor { return Cursor{p, root} }

// End returns the findings. The pass and its cursors must not be used afterwards.
func (p *Pass) End() Report {
	report := p.report()
	p.release()
	return report
}

func (p *Pass) release() {
	if cap(p.steps) <= maxPooledSteps {
		*p = Pass{steps: p.steps[:1]}
		passes.Put(p)
	}
}
