package values

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/kubevet/kubevet/internal/clone"
)

// Shrink makes what pointer points at as small as it can, in place, while fails
// stays true. It removes fields, items and entries, and shortens strings and numbers.
func Shrink(pointer any, fails func() bool) {
	for progress := true; progress; {
		s := shrinker{fails: fails, progress: &progress}
		progress = false
		s.parts(reflect.ValueOf(pointer).Elem())
	}
}

type shrinker struct {
	fails    func() bool
	progress *bool
}

// try sets v to smaller, and undoes that unless the failure stays.
func (s shrinker) try(v, smaller reflect.Value) bool {
	before := reflect.New(v.Type()).Elem()
	before.Set(v)
	if v.Set(smaller.Convert(v.Type())); !s.fails() {
		v.Set(before)
		return false
	}
	*s.progress = true
	return true
}

func (s shrinker) whole(v reflect.Value) {
	if v.CanSet() && !v.IsZero() && !s.try(v, reflect.Zero(v.Type())) {
		s.parts(v)
	}
}

func (s shrinker) parts(v reflect.Value) {
	switch kind := v.Kind(); {
	case IsAtom(v.Type()):
	case kind == reflect.Pointer && !IsAtom(v.Type().Elem()):
		s.whole(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			s.whole(v.Field(i))
		}
	case kind == reflect.Slice:
		for i := v.Len() - 1; i >= 0; i-- {
			if !s.try(v, reflect.AppendSlice(v.Slice3(0, i, i), v.Slice(i+1, v.Len()))) {
				s.whole(v.Index(i))
			}
		}
	case kind == reflect.Map:
		for _, key := range SortedKeys(v) {
			s.entry(v, key)
		}
	case kind == reflect.String && v.String() != "a":
		if runes := []rune(v.String()); !s.try(v, reflect.ValueOf("a")) && len(runes) > 1 {
			_ = s.try(v, reflect.ValueOf(string(runes[:len(runes)/2]))) || s.try(v, reflect.ValueOf(string(runes[len(runes)/2:])))
		}
	case v.CanInt() && v.Int() != 1:
		_ = s.try(v, reflect.ValueOf(1)) || s.try(v, reflect.ValueOf(v.Int()/2))
	case v.CanUint() && v.Uint() != 1:
		_ = s.try(v, reflect.ValueOf(1)) || s.try(v, reflect.ValueOf(v.Uint()/2))
	}
}

func (s shrinker) entry(m, key reflect.Value) {
	entry := clone.Value(m.MapIndex(key))
	if m.SetMapIndex(key, reflect.Value{}); s.fails() {
		*s.progress = true
		return
	}
	inMap := shrinker{progress: s.progress, fails: func() bool {
		m.SetMapIndex(key, entry)
		return s.fails()
	}}
	inMap.whole(entry)
	m.SetMapIndex(key, entry)
}

// JSON returns a value as JSON, or as Go prints it if it has none.
func JSON(value any) (text string) {
	defer func() {
		if recover() != nil || text == "" {
			text = fmt.Sprintf("%+v", value)
		}
	}()
	data, _ := json.Marshal(value)
	return string(data)
}

// IsAtom reports whether a type has an encoding of its own, as a time or a
// quantity does. Its parts then make no sense one by one.
func IsAtom(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]())
}
