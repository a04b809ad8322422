package validation

// SetPrecedent states that an object which gets here, once stored, makes
// [Cursor.HasPrecedent] true for its updates.
//
// A precedent is for what [Cursor.Waive] cannot say: where the old object
// changes which rules apply, or earns forgiveness without breaking a rule.
func (c Cursor) SetPrecedent(id string) {
	if p := &c.pass.precedents; p.surveying {
		if p.set == nil {
			p.set = map[string]bool{}
		}
		p.set[id] = true
	}
}

// HasPrecedent reports whether the rules, run over the old object, set a
// precedent. Asking makes them run again, so ask only where it matters.
func (c Cursor) HasPrecedent(id string) bool {
	p := &c.pass.precedents
	p.asked = true
	return !p.surveying && p.set[id]
}

type precedents struct {
	asked, surveying bool
	set              map[string]bool
}

// followPrecedents comes after a run of the rules over obj that knew of no
// precedent. If they asked for one and old sets any, it runs them afresh.
func followPrecedents[T any](c Cursor, rules func(Cursor, *T), obj, old *T, errors, warnings int) {
	p := c.pass
	ownErrors, ownWarnings := len(p.errors), len(p.warnings)
	p.precedents.surveying = true
	rules(c, old)
	p.precedents.surveying = false
	if len(p.precedents.set) == 0 {
		p.errors, p.warnings = p.errors[:ownErrors], p.warnings[:ownWarnings]
		return
	}
	p.errors, p.warnings = p.errors[:errors], p.warnings[:warnings]
	rules(c, obj)
}
