// Package convert does the regular part of a conversion between two versions of a kind.
package convert

import (
	"fmt"
	"reflect"
)

// Alike returns a To with every field that from has under the same Go name, at
// any depth. A pointer and a value stand in for each other. Fields that only
// one side has are left to the caller. The result may share memory with from.
func Alike[To, From any](from *From) *To {
	if from == nil {
		return nil
	}
	to := new(To)
	Into(to, from)
	return to
}

// Into is [Alike] into a value that exists, whose other fields it leaves alone.
func Into[To, From any](to *To, from *From) {
	assign(reflect.ValueOf(to).Elem(), reflect.ValueOf(from).Elem())
}

func assign(to, from reflect.Value) {
	switch kind := to.Kind(); {
	case from.IsZero():
	case to.Type() == from.Type():
		to.Set(from)
	case kind == reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		assign(to.Elem(), reflect.Indirect(from))
	case from.Kind() == reflect.Pointer:
		assign(to, from.Elem())
	case kind != from.Kind():
		panic(fmt.Sprintf("convert: %s and %s are not alike", from.Type(), to.Type()))
	case kind == reflect.Struct:
		for field, value := range from.Fields() {
			if target, ok := to.Type().FieldByName(field.Name); ok {
				assign(to.FieldByIndex(target.Index), value)
			}
		}
	case kind == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), from.Len(), from.Len()))
		for i := range from.Len() {
			assign(to.Index(i), from.Index(i))
		}
	case kind == reflect.Map:
		to.Set(reflect.MakeMapWithSize(to.Type(), from.Len()))
		for key, value := range from.Seq2() {
			entry := reflect.New(to.Type().Elem()).Elem()
			assign(entry, value)
			to.SetMapIndex(key.Convert(to.Type().Key()), entry)
		}
	default:
		to.Set(from.Convert(to.Type()))
	}
}
