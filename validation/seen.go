package validation

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// Seen is a set that allocates only once it outgrows the usual size of a list in
// an object. The zero value is empty.
type Seen[T comparable] struct {
	n      int
	inline [32]T
	// These take over once inline is full. They are a hash table, which is faster than
	// a map; docs/performance.md has the figure.
	all   []T
	slots []int32 // each is 0, or 1 more than an index into all
}

var seenSeed = maphash.MakeSeed()

// Reserve makes room in an empty set for n values, which spares a long list the cost of growing.
func (s *Seen[T]) Reserve(n int) {
	if n > len(s.inline) && s.Len() == 0 {
		s.grow(n, nil)
	}
}

// grow makes room for n values, of which values are the first.
func (s *Seen[T]) grow(n int, values []T) {
	s.all, s.slots = append(make([]T, 0, n), values...), make([]int32, 2<<bits.Len(uint(n)))
	for i, value := range s.all {
		*s.slot(value) = int32(i + 1)
	}
}

// slot returns the slot that holds a value, or the free one that would.
func (s *Seen[T]) slot(value T) *int32 {
	for i := maphash.Comparable(seenSeed, value); ; i++ {
		if slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot == 0 || s.all[*slot-1] == value {
			return slot
		}
	}
}

// Has reports whether a value was added.
func (s *Seen[T]) Has(value T) bool {
	if s.all == nil {
		return slices.Contains(s.inline[:s.n], value)
	}
	return *s.slot(value) != 0
}

// Add adds a value, and reports whether it is new.
func (s *Seen[T]) Add(value T) bool {
	switch {
	case s.all != nil && len(s.all) == cap(s.all):
		s.grow(2*len(s.all), s.all)
	case s.all != nil:
	case slices.Contains(s.inline[:s.n], value):
		return false
	case s.n < len(s.inline):
		s.inline[s.n] = value
		s.n++
		return true
	default:
		s.grow(2*len(s.inline), s.inline[:])
	}
	slot := s.slot(value)
	if *slot != 0 {
		return false
	}
	s.all = append(s.all, value)
	*slot = int32(len(s.all))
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
