package batch

import (
	"strconv"
	"strings"

	. "github.com/kubevet/kubevet/validation"
)

// A span is the indexes from first to last, both included.
type span struct{ first, last int }

// parseSpan reads "3" or "3-5".
func parseSpan(text string, completions int32) (s span, ok bool) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		last = first
	}
	var errFirst, errLast error
	s.first, errFirst = strconv.Atoi(first)
	s.last, errLast = strconv.Atoi(last)
	return s, errFirst == nil && errLast == nil && (!isRange || s.first < s.last) && s.last < int(completions)
}

// indexList checks a list such as "1,3-5", and returns how many indexes it has: none if it is malformed.
func indexList(c Cursor, list string, completions int32) (count int) {
	if list == "" {
		return 0
	}
	last := -1
	for text := range strings.SplitSeq(list, ",") {
		s, ok := parseSpan(text, completions)
		if !ok || s.first <= last {
			c.Invalid("job.indexList", text, `the list has to look like "0,2-4", in rising order and with every index below the %d completions`, completions)
			return 0
		}
		count, last = count+s.last-s.first+1, s.last
	}
	return count
}

// sharedIndex returns an index that two lists have in common. It passes over what is malformed.
func sharedIndex(a, b string, completions int32) (index int, found bool) {
	x, okX := nextSpan(&a, completions)
	y, okY := nextSpan(&b, completions)
	for okX && okY {
		switch {
		case x.last < y.first:
			x, okX = nextSpan(&a, completions)
		case y.last < x.first:
			y, okY = nextSpan(&b, completions)
		default:
			return max(x.first, y.first), true
		}
	}
	return 0, false
}

func nextSpan(list *string, completions int32) (s span, ok bool) {
	for !ok && *list != "" {
		var text string
		text, *list, _ = strings.Cut(*list, ",")
		s, ok = parseSpan(text, completions)
	}
	return s, ok
}
