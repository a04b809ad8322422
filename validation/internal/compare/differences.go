package compare

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Change describes, for an error, how the value that a pointer leads to differs
// from the old one. It returns the value to show, and the end of a sentence.
func Change(path string, value, old reflect.Value) (shown any, how string) {
	now, before := reflect.Indirect(value.Elem()), reflect.Indirect(old.Elem())
	if shown = (field.OmitValueType{}); isScalar(now) {
		shown = now.Interface()
	}
	switch {
	case !before.IsValid() || before.Kind() == reflect.String && before.IsZero():
		return shown, ", and the existing object does not have it"
	case isScalar(before):
		return shown, fmt.Sprintf("; it was %#v", before.Interface())
	}
	return field.OmitValueType{}, ", and this update changes " + Changes(path, value, old)
}

func isScalar(v reflect.Value) bool {
	return v.Kind() == reflect.String || v.Kind() == reflect.Bool || v.CanInt() || v.CanFloat()
}

// Changes lists the first few of the differences.
func Changes(path string, a, b reflect.Value) string {
	const most = 8
	paths := Differences(path, a, b)
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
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

func fieldPath(path string, member reflect.StructField) string {
	name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
	if name == "" && !member.Anonymous {
		name = member.Name
	}
	if name == "" || path == "" {
		return path + name
	}
	return path + "." + name
}
