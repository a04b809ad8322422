package semantic

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Lost returns the paths of the values in before that after lacks or has
// changed. Both are objects of one built-in type.
func Lost(before, after runtime.Object) []string {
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
		for i, item := range list {
			var other any
			if i < len(others) {
				other = others[i]
			}
			paths = append(paths, lostBelow(fmt.Sprintf("%s[%d]", path, i), item, other)...)
		}
	} else if before != nil && !reflect.DeepEqual(before, after) {
		paths = append(paths, path)
	}
	return paths
}
