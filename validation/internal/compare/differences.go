package compare

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Scalar reports whether a value is a string, a number or a boolean.
func Scalar(v reflect.Value) bool {
	return v.Kind() == reflect.String || v.Kind() == reflect.Bool || v.CanInt() || v.CanFloat()
}

// Differences returns the paths of the deepest fields in which two values of one
// type differ, given the path of the values themselves.
func Differences(path string, a, b reflect.Value) []string {
	if Equal(a, b) {
		return nil
	}
	var paths []string
	switch kind := a.Kind(); {
	case kind == reflect.Pointer && !a.IsNil() && !b.IsNil():
		return Differences(path, a.Elem(), b.Elem())
	case kind == reflect.Struct && !reflect.PointerTo(a.Type()).Implements(reflect.TypeFor[json.Marshaler]()):
		for i := range a.NumField() {
			paths = append(paths, Differences(fieldPath(path, a.Type().Field(i)), a.Field(i), b.Field(i))...)
		}
	case kind == reflect.Slice && a.Len() == b.Len() && a.Type().Elem().Kind() != reflect.Uint8:
		for i := range a.Len() {
			paths = append(paths, Differences(fmt.Sprintf("%s[%d]", path, i), a.Index(i), b.Index(i))...)
		}
	case kind == reflect.Map:
		for _, key := range slices.Concat(a.MapKeys(), b.MapKeys()) {
			if x, y := a.MapIndex(key), b.MapIndex(key); !x.IsValid() || !y.IsValid() || !Equal(x, y) {
				paths = append(paths, fmt.Sprintf("%s[%v]", path, key))
			}
		}
		slices.Sort(paths)
		return slices.Compact(paths)
	default:
		return []string{path}
	}
	return paths
}

func fieldPath(path string, field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name == "" && !field.Anonymous {
		name = field.Name
	}
	if name == "" || path == "" {
		return path + name
	}
	return path + "." + name
}
