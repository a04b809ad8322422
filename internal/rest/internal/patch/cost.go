package patch

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet/internal/decode"
)

// The patch libraries take minutes over some patches that the server lets in.
// This file estimates their work beforehand.

// maxTextCost bounds the work of a merge patch or a JSON patch, in bytes read.
const maxTextCost = 50_000_000

var tooCostly = &Error{OverLimit: true, Message: "the patch is over the limit of work, which is to read 50 MB: split it, or send the whole object"}

// A textCost is what the JSON patch library spends on one JSON text.
type textCost struct {
	// parsing counts each byte once for each level that it is nested in, since
	// the library parses what is below a level again as it goes down.
	parsing     int
	longestList int
}

// anyDepth is for a text that is parsed all the way down.
const anyDepth = math.MaxInt

// costOf returns the cost of a text of which only the first levels are parsed.
func costOf(text []byte, levels int) (cost textCost) {
	const perEntry = 30 // to allocate one takes as long as to read so many bytes
	var lengths []int   // of the lists and objects that are open
	inString := false
	for i := 0; i < len(text); i++ {
		cost.parsing += min(len(lengths), levels)
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString:
		case c == '[', c == '{':
			lengths = append(lengths, 1)
		case len(lengths) == 0:
		case c == ',' && len(lengths) <= levels:
			lengths[len(lengths)-1]++
			cost.parsing += perEntry
		case c == ']':
			cost.longestList = max(cost.longestList, lengths[len(lengths)-1])
			fallthrough
		case c == '}':
			lengths = lengths[:len(lengths)-1]
		}
	}
	return cost
}

// maxMergedItems bounds the lists that a strategic merge patch merges, which
// takes time with the square of their length.
const maxMergedItems = 2500

func checkMergeCost(meta strategicpatch.LookupPatchMeta, object, changes map[string]any) *Error {
	const surelyCheap = 150 // items in all, however they are arranged
	if decode.Measure(object).Items+decode.Measure(changes).Items <= surelyCheap {
		return nil
	}
	lengths := listLengths{}
	if lengths.add("", meta, object); lengths.add("", meta, changes) > maxMergedItems*maxMergedItems {
		return &Error{OverLimit: true, Message: fmt.Sprintf(
			"the patch is over the limit of %d items in a list that is merged, counting the object's and the patch's; use a merge patch or apply", maxMergedItems)}
	}
	return nil
}

// listLengths holds, by path, how many items have gone into each list that is merged.
type listLengths map[string]int

// add returns the cost of merging the lists of an object into those seen so far.
func (l listLengths) add(path string, meta strategicpatch.LookupPatchMeta, object map[string]any) (cost int) {
	for key, value := range object {
		switch value := value.(type) {
		case map[string]any:
			if below, _, err := meta.LookupPatchMetadataForStruct(key); err == nil {
				cost += l.add(path+"."+key, below, value)
			}
		case []any:
			name, isDirective := key[strings.LastIndexByte(key, '/')+1:], strings.HasPrefix(key, "$") // as in $setElementOrder/env
			below, markers, err := meta.LookupPatchMetadataForSlice(name)
			if !isDirective && (err != nil || !slices.Contains(markers.GetPatchStrategies(), "merge")) {
				continue
			}
			list := path + "." + name
			length := l[list] + len(value)
			if cost += length * length; isDirective {
				continue
			}
			l[list] = length
			for _, item := range value {
				if item, ok := item.(map[string]any); ok {
					cost += l.add(fmt.Sprint(list, "[", item[markers.GetPatchMergeKey()]), below, item)
				}
			}
		}
	}
	return cost
}
