package openapi

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// opaque holds a value for each struct whose fields cannot be set.
func opaque(t reflect.Type) any {
	switch t {
	case reflect.TypeFor[resource.Quantity]():
		return resource.MustParse("1")
	case reflect.TypeFor[metav1.Time]():
		return metav1.Unix(1, 0)
	}
	return nil
}

// fill sets every field in v, and gives each list and map one item. Within
// holds the structs that v lies in, which are not entered again.
func fill(v reflect.Value, within []reflect.Type) {
	t := v.Type()
	if value := opaque(t); value != nil {
		v.Set(reflect.ValueOf(value))
		return
	}
	switch t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(1)
	case reflect.String:
		v.SetString("x")
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(v.Elem(), within)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
		fill(v.Index(0), within)
	case reflect.Map:
		key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		fill(key, within)
		fill(item, within)
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, item)
	case reflect.Struct:
		if !slices.Contains(within, t) {
			for _, field := range jsonFields(v) {
				fill(field, append(within, t))
			}
		}
	}
}

// erase clears the field at a path of a filled object.
func erase(v reflect.Value, path []string) {
	switch {
	case len(path) == 0:
		v.SetZero()
	case v.Kind() == reflect.Struct:
		for name, field := range jsonFields(v) {
			if name == path[0] {
				erase(field, path[1:])
			}
		}
	case v.Kind() == reflect.Map:
		for key, item := range v.Seq2() { // an item of a map cannot be changed in place
			changed := reflect.New(item.Type()).Elem()
			changed.Set(item)
			erase(changed, path)
			v.SetMapIndex(key, changed)
		}
	case inner(v).IsValid():
		erase(inner(v), path)
	}
}

// missing returns the paths of the outermost fields that are set in one filled object and not in another.
func missing(in, out reflect.Value, at []string) (paths [][]string) {
	switch {
	case !in.IsValid() || in.IsZero():
	case !out.IsValid() || out.IsZero() && (in.Kind() != reflect.Struct || opaque(in.Type()) != nil):
		return [][]string{slices.Clone(at)}
	case in.Kind() == reflect.Struct:
		others := map[string]reflect.Value{}
		for name, field := range jsonFields(out) {
			others[name] = field
		}
		for name, field := range jsonFields(in) {
			paths = append(paths, missing(field, others[name], append(at, name))...)
		}
	default:
		return missing(inner(in), inner(out), at)
	}
	return paths
}

// inner returns what a pointer, list or map holds, or the invalid value.
func inner(v reflect.Value) reflect.Value {
	switch v.Kind() {
	case reflect.Pointer:
		return v.Elem()
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			return item
		}
	}
	return reflect.Value{}
}

// jsonFields yields a struct's fields by JSON name, those of inlined structs too.
func jsonFields(v reflect.Value) iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for member, field := range v.Fields() {
			name, _, _ := strings.Cut(member.Tag.Get("json"), ",")
			if name == "" && member.Anonymous && field.Kind() == reflect.Struct {
				jsonFields(field)(yield)
			} else if name != "" && name != "-" && !yield(name, field) {
				return
			}
		}
	}
}
