package validation

import "slices"

// Seen is a set that allocates only once it outgrows the usual size of a list in
// an object. The zero value is empty.
type Seen[T comparable] struct {
	n      int
	inline [32]T
	rest   map[T]struct{}
}

// Has reports whether a value was added.
func (s *Seen[T]) Has(value T) bool {
	if slices.Contains(s.inline[:s.n], value) {
		return true
	}
	_, found := s.rest[value]
	return found
}

// Add adds a value, and reports whether it is new.
func (s *Seen[T]) Add(value T) bool {
	switch {
	case s.Has(value):
		return false
	case s.n < len(s.inline):
		s.inline[s.n] = value
		s.n++
	case s.rest == nil:
		s.rest = map[T]struct{}{value: {}}
	default:
		s.rest[value] = struct{}{}
	}
	return true
}

// Len returns the number of different values added.
func (s *Seen[T]) Len() int { return s.n + len(s.rest) }

// Unique adds a value, and checks that it is new.
func (s *Seen[T]) Unique(c Cursor, value T) bool {
	ok := s.Add(value)
	if !ok {
		c.Duplicate("unique", value, "an earlier item has it too; each needs its own")
	}
	return ok
}
