package pass

// precedents are the ids that the rules set while they run over the old object.
type precedents struct {
	asked, surveying bool
	set              map[string]bool
}

// SetPrecedent records an id, if the rules are running over the old object.
func (s *State) SetPrecedent(id string) {
	if p := &s.precedents; p.surveying {
		if p.set == nil {
			p.set = map[string]bool{}
		}
		p.set[id] = true
	}
}

// HasPrecedent reports whether the old object is known to set an id, and has [Enforce] find out.
func (s *State) HasPrecedent(id string) bool {
	p := &s.precedents
	p.asked = true
	return !p.surveying && p.set[id]
}

// followPrecedents comes after a run of the rules over obj that knew of no
// precedent. If they asked for one and old sets any, it runs them afresh.
func followPrecedents[C AnyCursor, T any](c C, rules func(C, *T), obj, old *T, errors, warnings int) {
	s := Cursor(c).state
	ownErrors, ownWarnings := len(s.Errors), len(s.Warnings)
	s.precedents.surveying = true
	rules(c, old)
	s.precedents.surveying = false
	if len(s.precedents.set) == 0 {
		s.Errors, s.Warnings = s.Errors[:ownErrors], s.Warnings[:ownWarnings]
		return
	}
	s.Errors, s.Warnings = s.Errors[:errors], s.Warnings[:warnings]
	rules(c, obj)
}
