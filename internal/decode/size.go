package decode

import (
	"encoding/json"
	"fmt"
)

// OverLimit is the rule id of an object that is past one of kubevet's own limits.
const OverLimit = "request.limit"

// MaxRequestBytes is the most that kube-apiserver reads of a request.
const MaxRequestBytes = 3 << 20

// The limits on the shape of an object. The server has none, and gives any
// request of 3 MiB the time and the memory that it takes.
const (
	// Two bytes of JSON, "{}", can stand for a large struct and several errors.
	maxCollections = 150_000
	maxItems       = 400_000
	maxDepth       = 1000
)

// A Size says how large some JSON content is.
type Size struct {
	// Bytes is the length of its text, if no string needs an escape.
	Bytes int
	// Collections counts its lists, its maps and the null items of its lists.
	Collections int
	// Items counts the items of all its lists.
	Items int
	// Depth is how far its lists and maps are nested.
	Depth int
	// Squares adds up the square of each list's and map's length, which is the
	// cost of code that compares every entry with every other.
	Squares int
}

// Measure returns the size of JSON or YAML content. It gives up on content that
// is far past the limits, as one that contains itself is.
func Measure(content any) (size Size) {
	size.add(content, 1)
	return size
}

func (s *Size) add(value any, depth int) {
	if s.Depth > maxDepth || s.Bytes > 10*MaxRequestBytes {
		return
	}
	switch value := value.(type) {
	case string:
		s.Bytes += len(`""`) + len(value)
	case json.Number:
		s.Bytes += len(value)
	case map[string]any:
		s.open(len(value), depth)
		for key, entry := range value {
			s.Bytes += len(`"":`) + len(key)
			s.add(entry, depth+1)
		}
	case map[any]any:
		s.open(len(value), depth)
		for key, entry := range value {
			s.add(key, depth+1)
			s.add(entry, depth+1)
		}
	case []any:
		s.open(len(value), depth)
		s.Items += len(value)
		for _, item := range value {
			if item == nil {
				s.Collections++
			}
			s.add(item, depth+1)
		}
	default:
		s.Bytes++
	}
}

func (s *Size) open(length, depth int) {
	s.Bytes += 1 + max(length, 1) // brackets and commas
	s.Collections++
	s.Depth = max(s.Depth, depth)
	s.Squares += length * length
}

// Check returns an error that names the first of kubevet's own limits that s is past.
func (s Size) Check() error {
	switch {
	case s.Depth > maxDepth:
		return fmt.Errorf("the object is over the limit of %d levels of nesting", maxDepth)
	case s.Collections > maxCollections:
		return fmt.Errorf("the object is over the limit of %d lists, mappings and empty items", maxCollections)
	case s.Items > maxItems:
		return fmt.Errorf("the object is over the limit of %d items in its lists", maxItems)
	}
	return nil
}

// Length returns the length of the JSON of content, which s measures. It is
// exact only where that decides whether the length is over a limit.
func (s Size) Length(content any, limit int) int {
	if s.Bytes > limit || s.Bytes*longestEscape < limit || s.Depth > maxDepth {
		return s.Bytes
	}
	text, _ := json.Marshal(content) // decoding reports a value that JSON cannot hold
	return len(text)
}
