// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import (
	"iter"
	"slices"
	"strings"
)

// longestName is the length beyond which a name is no typing slip.
const longestName = 127

// Nearest returns the candidate closest to name, or "" if none is close
// enough to be a likely slip. Case is ignored, and the first of equally close
// candidates wins.
func Nearest(name string, candidates []string) string {
	best, edits := "", min(1+len(name)/5, 4, len(name)-1) // a slip keeps something of the name
	for _, candidate := range candidates {
		for edits >= 0 && Within(edits, name, candidate) {
			best, edits = candidate, edits-1
		}
	}
	return best
}

// Within reports whether a number of edits can turn a into b, ignoring case. An
// edit inserts, deletes or replaces a byte, or swaps two neighbours.
func Within(edits int, a, b string) bool {
	if max(len(a)-len(b), len(b)-len(a)) > edits || max(len(a), len(b)) > longestName {
		return false
	}
	var rows [3][longestName + 1]uint8
	older, previous, current := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		previous[j] = uint8(j)
	}
	for i := 1; i <= len(a); i++ {
		current[0] = uint8(i)
		least := current[0]
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if !same(a[i-1], b[j-1]) {
				replace++
			}
			current[j] = min(replace, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && same(a[i-1], b[j-2]) && same(a[i-2], b[j-1]) {
				current[j] = min(current[j], older[j-2]+1)
			}
			least = min(least, current[j])
		}
		if int(least) > edits {
			return false
		}
		older, previous, current = previous, current, older
	}
	return int(previous[len(b)]) <= edits
}

func same(a, b byte) bool { return a == b || a^b == 'a'^'A' && 'a' <= a|b && a|b <= 'z' }

// An Index holds names that come from the user, who may bring any number.
type Index struct{ sorted []string }

// NewIndex returns an Index of some names.
func NewIndex(names iter.Seq[string]) Index { return Index{slices.SortedFunc(names, compareFolded)} }

func compareFolded(a, b string) int {
	if order := strings.Compare(strings.ToLower(a), strings.ToLower(b)); order != 0 {
		return order
	}
	return strings.Compare(a, b)
}

// Nearest is like the function [Nearest]. So that its cost does not grow with
// the names, it tries only the 128 that sort nearest to name.
func (x Index) Nearest(name string) string {
	const tried = 128
	i, _ := slices.BinarySearchFunc(x.sorted, name, compareFolded)
	first := max(min(i-tried/2, len(x.sorted)-tried), 0)
	return Nearest(name, x.sorted[first:min(first+tried, len(x.sorted))])
}
