package validation

import "slices"

// Seen is a set that allocates only once it outgrows the usual size of a list in
// an object. The zero value is empty.
type Seen[T comparable] struct {
	n      int
	inline [32]T
	all    map[T]struct{} // takes over once inline is full
}

// Reserve makes room in an empty set for n values, which spares a long list the cost of growing.
func (s *Seen[T]) Reserve(n int) {
	if n > len(s.inline) && s.Len() == 0 {
		s.all = make(map[T]struct{}, n)
	}
}

// Has reports whether a value was added.
func (s *Seen[T]) Has(value T) bool {
	if s.all == nil {
		return slices.Contains(s.inline[:s.n], value)
	}
	_, found := s.all[value]
	return found
}

// Add adds a value, and reports whether it is new.
func (s *Seen[T]) Add(value T) bool {
	switch {
	case s.all != nil:
		before := len(s.all)
		s.all[value] = struct{}{}
		return len(s.all) > before
	case slices.Contains(s.inline[:s.n], value):
		return false
	case s.n < len(s.inline):
		s.inline[s.n] = value
		s.n++
	default:
		s.all = make(map[T]struct{}, 2*len(s.inline))
		for _, earlier := range &s.inline {
			s.all[earlier] = struct{}{}
		}
		s.all[value] = struct{}{}
	}
	return true
}

// Len returns the number of different values added.
func (s *Seen[T]) Len() int { return max(s.n, len(s.all)) }

// Unique adds a value, and checks that it is new.
func (s *Seen[T]) Unique(c Cursor, value T) bool {
	ok := s.Add(value)
	if !ok {
		c.Duplicate("unique", value, "an earlier item has it too; each needs its own")
	}
	return ok
}
