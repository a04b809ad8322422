package review

import (
	"fmt"
	"net/http"
)

// The limits on a request, which docs/review.md lists. Three bytes of JSON can
// stand for a large struct and several errors, so a limit on bytes is not enough.
const (
	maxLine   = 16 << 20
	maxValues = 2_000_000
	maxDepth  = 1000
	// These two hold for each field of the request, such as "object".
	maxCollections = 150_000
	maxItems       = 400_000
)

func overLimit(format string, args ...any) *Answer {
	return &Answer{Code: http.StatusRequestEntityTooLarge, Message: fmt.Sprintf(format, args...)}
}

// checkLimits returns the refusal for a line that is past a limit, or nil. It
// only counts punctuation, so that it can run before anything is allocated.
func checkLimits(line []byte) *Answer {
	if len(line) > maxLine {
		return overLimit("the line is over the limit of %d MiB", maxLine>>20)
	}
	var open []byte // the brackets that are not yet closed
	var values, collections, items int
	for i := 0; i < len(line); i++ {
		inList := len(open) > 0 && open[len(open)-1] == '['
		switch c := line[i]; c {
		case '"':
			for i++; i < len(line) && line[i] != '"'; i++ {
				if line[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			open = append(open, c)
			values, collections = values+1, collections+1
		case '}', ']':
			open = open[:max(len(open)-1, 0)]
		case 'n': // a null item is decoded as an empty struct
			if inList {
				collections++
			}
		case ',':
			if values++; inList {
				items++
			} else if len(open) == 1 {
				collections, items = 0, 0
			}
		}
		switch {
		case len(open) > maxDepth:
			return overLimit("the request is nested deeper than the limit of %d levels", maxDepth)
		case values > maxValues:
			return overLimit("the request is over the limit of %d values", maxValues)
		case collections > maxCollections:
			return overLimit("a field of the request is over the limit of %d lists, objects and null items", maxCollections)
		case items > maxItems:
			return overLimit("a field of the request is over the limit of %d items in its lists", maxItems)
		}
	}
	return nil
}
