package clone

import (
	"reflect"
)

// Any returns a copy of value that shares no memory with it, except through
// unexported fields. It works by reflection alone, and calls no DeepCopy method.
func Any[T any](value T) T {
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
		v.Set(Value(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(Value(v.Elem()))
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			separate(v.Index(i))
		}
	case kind == reflect.Map:
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, entry := range v.Seq2() {
			entries.SetMapIndex(key, Value(entry))
		}
		v.Set(entries)
	}
}

// Value is [Any] of a reflected value. The result is addressable.
func Value(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	separate(c)
	return c
}
