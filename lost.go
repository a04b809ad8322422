package kubevet

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// lostFields returns the paths of the values in before that after lacks or has
// changed. Both are objects of one built-in type.
func lostFields(before, after runtime.Object) []string {
	// The built-in types always encode.
	a, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(before)
	b, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(after)
	return lostBelow("", a, b)
}

func lostBelow(path string, before, after any) []string {
	var paths []string
	object, _ := before.(map[string]any)
	list, _ := before.([]any)
	if others, ok := after.(map[string]any); ok && object != nil {
		for _, key := range slices.Sorted(maps.Keys(object)) {
			paths = append(paths, lostBelow(strings.TrimPrefix(path+"."+key, "."), object[key], others[key])...)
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
	rest := slices.Clone(after)
	var changed []int
	for i, item := range before {
		switch j := slices.IndexFunc(rest, func(other any) bool { return reflect.DeepEqual(item, other) }); j {
		case -1:
			changed = append(changed, i)
		case 0:
			rest = rest[1:]
		default:
			rest = slices.Delete(rest, j, j+1)
		}
	}
	var paths []string
	for n, i := range changed {
		var other any
		if n < len(rest) {
			other = rest[n]
		}
		paths = append(paths, lostBelow(fmt.Sprintf("%s[%d]", path, i), before[i], other)...)
	}
	return paths
}
