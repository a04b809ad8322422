package pass

import (
	"iter"
	"slices"
	"unique"
)

// Enforce runs rules over obj and, unless old is nil, transition over both.
// Either function may be nil. Only when an error may be forgiven does it run
// the rules a second time, to learn what old got away with.
func Enforce[C AnyCursor, T any](c C, rules func(C, *T), transition func(c C, obj, old *T), obj, old *T) {
	s := Cursor(c).state
	start, warned := len(s.Errors), len(s.Warnings)
	if rules != nil {
		rules(c, obj)
	}
	if old == nil {
		return
	}
	if rules != nil && s.precedents.asked {
		followPrecedents(c, rules, obj, old, start, warned)
	}
	if transition != nil {
		transition(c, obj, old)
	}
	if rules == nil || !slices.ContainsFunc(s.Errors[start:], s.forgivable) {
		return
	}

	end, warnings := len(s.Errors), len(s.Warnings)
	rules(c, old)
	base := Cursor(c).Path()
	kept := s.unforgiven(s.Errors[start:end], s.Errors[end:], s.placesIn(base, obj), s.placesIn(base, old))
	s.Errors, s.Warnings = s.Errors[:start+len(kept)], s.Warnings[:warnings]
}

// unforgiven deletes, in place, the errors that those of the old object excuse.
func (s *State) unforgiven(errs, old []Error, places, oldPlaces placeNamer) []Error {
	granted, waivers := map[excuse]bool{}, waiverIDs{}
	for _, err := range old {
		for e := range s.excuses(err, Earns, waivers, oldPlaces) {
			granted[e] = true
		}
	}
	return slices.DeleteFunc(errs, func(err Error) bool {
		for e := range s.excuses(err, WaivedBy, waivers, places) {
			if granted[e] {
				return true
			}
		}
		return false
	})
}

// An excuse forgives an error of the new object if an error of the old one has it too.
type excuse struct {
	waiver       unique.Handle[string]
	place, error string
}

// waiverIDs holds the id of each waiver's mark, so that a long one is hashed only once.
type waiverIDs map[int32]unique.Handle[string]

// excuses yields one excuse for each mark above an error. Of the two marks that
// work in one direction, only oneWay counts.
func (s *State) excuses(err Error, oneWay Kind, waivers waiverIDs, places placeNamer) iter.Seq[excuse] {
	return func(yield func(excuse) bool) {
		for at := err.at; at != root; at = s.steps[at].parent {
			var e excuse
			switch mark := s.steps[at]; mark.kind {
			case Waive, oneWay:
				if _, known := waivers[at]; !known {
					waivers[at] = unique.Make(mark.name)
				}
				e = excuse{waiver: waivers[at]}
			case Ratchet:
				e = excuse{place: places(Cursor{s, at}.Path()), error: err.Origin + " " + err.ErrorBody()}
			default:
				continue
			}
			if !yield(e) {
				return
			}
		}
	}
}

func (s *State) forgivable(err Error) bool {
	for at := err.at; at != root; at = s.steps[at].parent {
		if kind := s.steps[at].kind; kind == Ratchet || kind == Waive || kind == WaivedBy {
			return true
		}
	}
	return false
}
