// Package values copies, compares and shrinks Go values by reflection alone, so
// that it can judge the methods that a type brings for the same jobs.
package values

import (
	"encoding/json"
	"reflect"
)

// Clone returns a copy of value that shares no memory with it, except through unexported fields.
func Clone[T any](value T) T {
	separate(reflect.ValueOf(&value).Elem())
	return value
}

// separate replaces all that v refers to with copies.
func separate(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() || v.Type().Field(i).Anonymous {
				separate(field)
			}
		}
	case kind == reflect.Array:
		for i := range v.Len() {
			separate(v.Index(i))
		}
	case !v.CanSet(), v.IsZero():
	case kind == reflect.Pointer:
		v.Set(Copy(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(Copy(v.Elem()))
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			separate(v.Index(i))
		}
	case kind == reflect.Map:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			entries.SetMapIndex(key, Copy(entry))
		}
		v.Set(entries)
	}
}

// Copy is [Clone] of a reflected value. The result is addressable.
func Copy(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	separate(c)
	return c
}

// IsAtom reports whether a type has an encoding of its own, as a time or a
// quantity does. Its parts then make no sense one by one.
func IsAtom(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())
}
