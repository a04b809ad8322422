// Package values compares and shrinks Go values by reflection alone, so that it
// can judge the methods that a type brings for the same jobs.
package values

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
)

// A Finding is a place in a value, and what is the matter there.
type Finding struct {
	// Path is made of JSON names, as in "spec.ports[0].name".
	Path, Problem string
}

func (f *Finding) Error() string {
	if f.Path == "" {
		return f.Problem
	}
	return f.Path + " " + f.Problem
}

// Difference returns the first place where two values differ in meaning, or nil.
// An empty list or map equals none, and times and quantities count by their value.
func Difference(before, after any) *Finding { return search(before, after, differ) }

// Shared returns the first place where two values of one shape refer to the same memory, or nil.
func Shared(a, b any) *Finding { return search(a, b, share) }

// A judge looks at one place in two values, and says whether its parts need a look too.
type judge func(a, b reflect.Value) (problem string, descend bool)

func search(a, b any, look judge) *Finding {
	found := look.walk(reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem())
	if found != nil {
		found.Path = strings.TrimPrefix(found.Path, ".")
	}
	return found
}

func (look judge) walk(a, b reflect.Value) *Finding {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return nil
	}
	if problem, descend := look(a, b); problem != "" {
		return &Finding{Problem: problem}
	} else if !descend {
		return nil
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return look.walk(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if found := look.walk(a.Field(i), b.Field(i)); found != nil {
				return found.under(step(a.Type().Field(i)))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if found := look.walk(a.Index(i), b.Index(i)); found != nil {
				return found.under(fmt.Sprintf("[%d]", i))
			}
		}
	case reflect.Map:
		for _, key := range SortedKeys(a) {
			if found := look.walk(a.MapIndex(key), b.MapIndex(key)); found != nil {
				return found.under(fmt.Sprintf("[%v]", key))
			}
		}
	}
	return nil
}

func (f *Finding) under(step string) *Finding {
	f.Path = step + f.Path
	return f
}

func step(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name == "" && field.Anonymous {
		return ""
	}
	if name == "" || name == "-" {
		name = field.Name
	}
	return "." + name
}

// SortedKeys returns the keys of a map in a repeatable order.
func SortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		if a.Kind() == reflect.String {
			return cmp.Compare(a.String(), b.String())
		}
		return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
	})
	return keys
}

var timeType, quantityType = reflect.TypeFor[time.Time](), reflect.TypeFor[resource.Quantity]()

func differ(a, b reflect.Value) (problem string, descend bool) {
	var same bool
	switch kind := a.Kind(); {
	case a.Type() == timeType && a.CanInterface():
		same = a.Interface().(time.Time).Equal(b.Interface().(time.Time))
	case a.Type() == quantityType && a.CanInterface():
		same = a.Interface().(resource.Quantity).Equal(b.Interface().(resource.Quantity))
	case kind == reflect.Struct, kind == reflect.Array:
		return "", true
	case kind == reflect.Pointer, kind == reflect.Func:
		same, descend = a.IsNil() == b.IsNil(), true
	case kind == reflect.Interface:
		same, descend = a.IsNil() == b.IsNil() && (a.IsNil() || a.Elem().Type() == b.Elem().Type()), true
	case kind == reflect.Slice && a.Type().Elem().Kind() == reflect.Uint8:
		same = slices.Equal(a.Bytes(), b.Bytes())
	case kind == reflect.Slice:
		same, descend = a.Len() == b.Len(), true
	case kind == reflect.Map:
		lost := func(key reflect.Value) bool { return !b.MapIndex(key).IsValid() }
		same, descend = a.Len() == b.Len() && !slices.ContainsFunc(a.MapKeys(), lost), true
	default:
		same = a.Equal(b)
	}
	if same {
		return "", descend
	}
	return fmt.Sprintf("was %s, and is %s", show(a), show(b)), false
}

func share(a, b reflect.Value) (problem string, descend bool) {
	var holdsMemory bool
	switch a.Kind() {
	case reflect.Pointer:
		holdsMemory = !a.IsNil() && a.Type().Elem().Size() > 0
	case reflect.Slice:
		holdsMemory = a.Cap() > 0 && a.Type().Elem().Size() > 0
	case reflect.Map:
		holdsMemory = !a.IsNil()
	}
	if holdsMemory && a.UnsafePointer() == b.UnsafePointer() {
		return "is the same memory in both", false
	}
	return "", a.Type() != timeType // whose location is never written to
}

func show(v reflect.Value) string {
	if v.CanInterface() {
		return JSON(v.Interface())
	}
	return fmt.Sprint(v)
}
