// Package sample makes objects in which every field is set, and finds values in
// them again. A path has JSON field names alone: a list or a map stands for its items.
package sample

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/internal/kube/jsonfields"
)

// Full sets every field of an empty object, and gives each list and map one item. No two integers
// of 32 bits or more are the same, and no two strings, but for those that a field's tags suggest.
func Full[T any](obj T) T { return Spelled(obj, Spellings[0]) }

// Spellings make a string of a number: a name, a duration, and a number or a quantity.
var Spellings = []string{"x%d", "%ds", "%d"}

// Spelled is [Full] with one of the [Spellings], for code that parses a string.
func Spelled[T any](obj T, spelling string) T {
	(&filler{spelling: spelling}).fill(reflect.ValueOf(obj).Elem(), "", nil)
	return obj
}

type filler struct {
	spelling string
	count    int64
}

// fill does not enter the structs that v lies within again.
func (f *filler) fill(v reflect.Value, tag reflect.StructTag, within []reflect.Type) {
	f.count++
	switch opaque := v.Addr().Interface().(type) {
	case *resource.Quantity:
		opaque.Set(f.count)
		return
	case *time.Time:
		*opaque = time.Unix(f.count, 0)
		return
	case *intstr.IntOrString:
		*opaque = intstr.FromInt32(int32(f.count))
		return
	}
	switch t := v.Type(); {
	case v.CanInt() && t.Bits() >= 32:
		v.SetInt(f.count)
	case v.CanInt(), v.CanUint(), v.CanFloat():
		v.Set(reflect.ValueOf(1).Convert(t))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String, t.Kind() == reflect.Interface && t.NumMethod() == 0:
		member, _, _ := strings.Cut(tag.Get("enum"), ",")
		v.Set(reflect.ValueOf(cmp.Or(tag.Get("example"), member, fmt.Sprintf(f.spelling, f.count))).Convert(t))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		f.fill(v.Elem(), tag, within)
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
		f.fill(v.Index(0), tag, within)
	case t.Kind() == reflect.Map:
		key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		f.fill(key, "", within)
		f.fill(item, tag, within)
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, item)
	case t.Kind() == reflect.Struct && !slices.Contains(within, t):
		for member, field := range v.Fields() {
			if member.IsExported() {
				f.fill(field, member.Tag, append(within, t))
			} else if member.Anonymous && member.Type.Kind() == reflect.Struct {
				for _, inner := range jsonfields.Of(member.Type) {
					f.fill(inner.Make(field), inner.Tag, append(within, t))
				}
			}
		}
	}
}

// walk visits each field that is set, outer ones first, and enters it if visit says so.
func walk(v reflect.Value, path []string, visit func(path []string, field reflect.Value) bool) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice, reflect.Map:
		for key, item := range v.Seq2() {
			if v.Kind() == reflect.Map && item.Kind() == reflect.Struct { // only a copy can be changed
				copied := reflect.New(item.Type()).Elem()
				copied.Set(item)
				defer v.SetMapIndex(key, copied)
				item = copied
			}
			walk(item, path, visit)
		}
	case reflect.Struct:
		for _, f := range jsonfields.Of(v.Type()) {
			if field, at := f.In(v), append(slices.Clip(path), f.JSONName); field.IsValid() && !field.IsZero() && visit(at, field) {
				walk(field, at, visit)
			}
		}
	}
}

// Find returns the path of the field that holds a string or an int64, or nil.
func Find(obj, value any) (found []string) {
	walk(reflect.ValueOf(obj), nil, func(path []string, field reflect.Value) bool {
		if v := reflect.Indirect(field); v.CanInt() && v.Int() == value || v.Kind() == reflect.String && v.String() == value {
			found = path
		}
		return true
	})
	return found
}

// Clear empties the field at a path.
func Clear(obj any, path []string) {
	edit(obj, func(at []string) bool { return slices.Equal(at, path) }, reflect.Value.SetZero)
}

// Zero is [Clear], but a pointer stays, and points at an empty value.
func Zero(obj any, path []string) {
	edit(obj, func(at []string) bool { return slices.Equal(at, path) }, func(field reflect.Value) { reflect.Indirect(field).SetZero() })
}

// Keep empties all fields but the one at a path, and those on the way to it.
func Keep(obj any, path []string) {
	edit(obj, func(at []string) bool {
		n := min(len(at), len(path))
		return !slices.Equal(at[:n], path[:n])
	}, reflect.Value.SetZero)
}

func edit(obj any, chosen func(path []string) bool, change func(reflect.Value)) {
	walk(reflect.ValueOf(obj), nil, func(at []string, field reflect.Value) bool {
		if chosen(at) && field.CanSet() {
			change(field)
		}
		return true
	})
}

// Missing returns the outermost paths that are set in one object and not in the other.
func Missing(with, without any) (paths [][]string) {
	set := map[string]bool{}
	walk(reflect.ValueOf(without), nil, func(path []string, field reflect.Value) bool {
		set[strings.Join(path, ".")] = set[strings.Join(path, ".")] || holdsValue(field)
		return true
	})
	walk(reflect.ValueOf(with), nil, func(path []string, field reflect.Value) bool {
		// A struct that is no pointer is there even if it is empty.
		missing := !set[strings.Join(path, ".")] && holdsValue(field) && (field.Kind() != reflect.Struct || len(jsonfields.Of(field.Type())) == 0)
		if missing {
			paths = append(paths, path)
		}
		return !missing
	})
	return paths
}

// holdsValue is false for a pointer to an empty scalar.
func holdsValue(field reflect.Value) bool {
	v := reflect.Indirect(field)
	return v.Kind() == reflect.Struct || !v.IsZero()
}
