// Package jsondiff names the fields in which two values of JSON differ.
package jsondiff

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Lost returns the paths of the values in before that after lacks or has
// changed. Both are the JSON of objects of one version.
func Lost(before, after map[string]any) []string { return lostFields("", before, after) }

// Changed is [Lost] with the paths of the values that after has gained, in order.
func Changed(before, after map[string]any) []string {
	paths := append(Lost(after, before), Lost(before, after)...)
	slices.Sort(paths)
	return slices.Compact(paths)
}

func lostFields(path string, before, after any) []string {
	var paths []string
	object, _ := before.(map[string]any)
	list, _ := before.([]any)
	if others, ok := after.(map[string]any); ok && object != nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			paths = append(paths, lostFields(strings.TrimPrefix(path+"."+key, "."), object[key], others[key])...)
		}
	} else if others, ok := after.([]any); ok && list != nil {
		paths = lostItems(path, list, others)
	} else if before != nil && !reflect.DeepEqual(before, after) {
		paths = append(paths, path)
	}
	return paths
}

// lostItems takes an item that has only moved as kept, since a conversion may
// reorder a list. The other items are compared in order.
func lostItems(path string, before, after []any) []string {
	changed, rest := unmatched(before, after), unmatched(after, before)
	var paths []string
	for n, i := range changed {
		var other any
		if n < len(rest) {
			other = after[rest[n]]
		}
		paths = append(paths, lostFields(fmt.Sprintf("%s[%d]", path, i), before[i], other)...)
	}
	return paths
}

// unmatched returns the indexes of the items that have no equal of their own among the others.
func unmatched(items, others []any) (indexes []int) {
	text := func(item any) string {
		data, _ := json.Marshal(item) // it came from JSON's types
		return string(data)
	}
	left := map[string]int{}
	for _, other := range others {
		left[text(other)]++
	}
	for i, item := range items {
		key := text(item)
		if left[key]--; left[key] < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
