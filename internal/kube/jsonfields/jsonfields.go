// Package jsonfields says which fields a Go struct has in JSON.
package jsonfields

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Field is a field of a struct, or of one that it inlines. Its Index leads there from the outer struct.
type Field struct {
	reflect.StructField
	JSONName string
	// Owner is the struct that declares it.
	Owner                       reflect.Type
	OmitEmpty, OmitZero, Quoted bool
}

var known sync.Map // reflect.Type → []Field

// Of returns the fields of a struct in order of declaration. The result is shared.
func Of(t reflect.Type) []Field {
	fields, ok := known.Load(t)
	if !ok {
		fields, _ = known.LoadOrStore(t, collect(nil, t, nil, nil))
	}
	return fields.([]Field)
}

func collect(fields []Field, t reflect.Type, at []int, within []reflect.Type) []Field {
	for member := range t.Fields() {
		tag := strings.Split(member.Tag.Get("json"), ",")
		f := Field{
			StructField: member, JSONName: tag[0], Owner: t,
			OmitEmpty: slices.Contains(tag[1:], "omitempty"), OmitZero: slices.Contains(tag[1:], "omitzero"), Quoted: slices.Contains(tag[1:], "string"),
		}
		f.Index = slices.Concat(at, member.Index)
		if inner := Indirect(f.Type); f.JSONName == "" && f.Anonymous && inner.Kind() == reflect.Struct {
			if !slices.Contains(within, inner) {
				fields = collect(fields, inner, f.Index, append(within, t))
			}
			continue
		}
		if f.JSONName == "-" || !f.IsExported() {
			continue
		}
		if f.JSONName == "" {
			f.JSONName = f.Name
		}
		if i := slices.IndexFunc(fields, func(other Field) bool { return other.JSONName == f.JSONName }); i < 0 {
			fields = append(fields, f)
		} else if len(f.Index) < len(fields[i].Index) {
			fields[i] = f // the shallower one hides the other
		}
	}
	return fields
}

// Named returns a struct's field of a JSON name, or nil.
func Named(t reflect.Type, name string) *Field {
	fields := Of(t)
	for i := range fields {
		if fields[i].JSONName == name {
			return &fields[i]
		}
	}
	return nil
}

// Indirect returns t without its pointers.
func Indirect(t reflect.Type) reflect.Type {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// In returns the field in a struct. The result is not valid if an inlined pointer on the way is nil.
func (f *Field) In(v reflect.Value) reflect.Value {
	field, _ := v.FieldByIndexErr(f.Index)
	return field
}

// Make is [Field.In], but makes the structs that are missing on the way.
func (f *Field) Make(v reflect.Value) reflect.Value {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v
}
