package validation

import (
	"iter"
	"slices"
)

// Ratchet returns the same place, where an update may keep a bad value. An error
// at or below it is forgiven if the old object broke the same rule with the same
// value at or below it. On a single field that means "unchanged"; on a list it
// also lets an item move.
func (c Cursor) Ratchet() Cursor { return c.step("", ratchetMark) }

// Waive returns the same place, where an update may go on breaking a rule. An
// error at or below it is forgiven if the old object has any error, anywhere,
// under the same waiver id.
func (c Cursor) Waive(id string) Cursor { return c.step(id, waiverMark) }

// WaivedBy is [Cursor.Waive] in one direction: errors below it are forgiven by
// that waiver, but the old object's errors there do not earn it.
func (c Cursor) WaivedBy(id string) Cursor { return c.step(id, waivedMark) }

// Earns is [Cursor.Waive] in the other direction: the old object's errors below it
// earn that waiver, but are not forgiven by it.
func (c Cursor) Earns(id string) Cursor { return c.step(id, earningMark) }

// Enforce runs rules over obj and, unless old is nil, transition over both.
// Either function may be nil. Only when an error may be forgiven does it run
// the rules a second time, to learn what old got away with.
func Enforce[T any](c Cursor, rules func(Cursor, *T), transition func(c Cursor, obj, old *T), obj, old *T) {
	p, start, warned := c.pass, c.ErrorCount(), len(c.pass.warnings)
	if rules != nil {
		rules(c, obj)
	}
	if old == nil {
		return
	}
	if rules != nil && p.precedents.asked {
		followPrecedents(c, rules, obj, old, start, warned)
	}
	if transition != nil {
		transition(c, obj, old)
	}
	if rules == nil || !slices.ContainsFunc(p.errors[start:], p.forgivable) {
		return
	}

	end, warnings := len(p.errors), len(p.warnings)
	rules(c, old)
	granted := map[excuse]bool{}
	for _, f := range p.errors[end:] {
		for e := range p.excuses(f, earningMark) {
			granted[e] = true
		}
	}
	kept := slices.DeleteFunc(p.errors[start:end], func(f finding) bool {
		for e := range p.excuses(f, waivedMark) {
			if granted[e] {
				return true
			}
		}
		return false
	})
	p.errors, p.warnings = p.errors[:start+len(kept)], p.warnings[:warnings]
}

// An excuse forgives an error of the new object if an error of the old one has it too.
type excuse struct {
	waiver       string
	place, error string
}

// excuses yields one excuse for each mark above a finding. Of the two marks that
// work in one direction, only oneWay counts.
func (p *Pass) excuses(f finding, oneWay int32) iter.Seq[excuse] {
	return func(yield func(excuse) bool) {
		for at := f.at; at != root; at = p.steps[at].parent {
			var e excuse
			switch s := p.steps[at]; s.index {
			case waiverMark, oneWay:
				e = excuse{waiver: s.name}
			case ratchetMark:
				e = excuse{place: Cursor{p, at}.Path(), error: f.Origin + " " + f.ErrorBody()}
			default:
				continue
			}
			if !yield(e) {
				return
			}
		}
	}
}

func (p *Pass) forgivable(f finding) bool {
	for range p.excuses(f, waivedMark) {
		return true
	}
	return false
}
