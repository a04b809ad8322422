package fuzz

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A loss is a field that conversions to or from one version are meant to lose.
type loss struct {
	kind schema.GroupVersionKind
	path string
}

// pathSteps splits a path into its names and its subscripts.
var pathSteps = regexp.MustCompile(`\[[^\]]*\]|[^.\[]+`)

// checkLosses refuses a loss that names nothing, which would otherwise hide a slip.
func (s *suite) checkLosses() error {
	for _, l := range s.losses {
		if !s.scheme.Recognizes(l.kind) {
			return fmt.Errorf("an option names %q, which is not in the scheme", l.kind)
		}
		hub, steps := s.hubOf(l.kind), pathSteps.FindAllString(l.path, -1)
		if hub == l.kind {
			return fmt.Errorf("the option Loses names the hub, %q; name the version that is converted to and from it", hub)
		}
		if len(steps) == 0 || !hasField(reflect.TypeOf(s.empty(hub)), steps) && !hasField(reflect.TypeOf(s.empty(l.kind)), steps) {
			return fmt.Errorf("the option Loses names %q, which is no field of %q or of its hub", l.path, l.kind)
		}
	}
	return nil
}

// clearLosses empties the fields of obj that conversions of a version, or of its list's items, are meant to lose.
func (s *suite) clearLosses(version schema.GroupVersionKind, obj runtime.Object) {
	for _, l := range s.losses {
		steps := pathSteps.FindAllString(l.path, -1)
		switch version {
		case l.kind:
			clearField(reflect.ValueOf(obj), steps)
		case l.kind.GroupVersion().WithKind(l.kind.Kind + "List"):
			clearField(reflect.ValueOf(obj), append([]string{"items"}, steps...))
		}
	}
}

func hasField(t reflect.Type, steps []string) bool {
	switch kind := t.Kind(); {
	case len(steps) == 0:
		return true
	case kind == reflect.Pointer:
		return hasField(t.Elem(), steps)
	case kind == reflect.Slice, kind == reflect.Array, kind == reflect.Map:
		_, rest := cutSubscript(steps)
		return hasField(t.Elem(), rest)
	}
	field, ok := fieldNamed(t, steps[0])
	return ok && hasField(field.Type, steps[1:])
}

func clearField(v reflect.Value, steps []string) {
	switch kind := v.Kind(); {
	case !v.IsValid():
	case len(steps) == 0:
		v.SetZero()
	case kind == reflect.Pointer:
		clearField(v.Elem(), steps)
	case kind == reflect.Slice, kind == reflect.Array:
		_, rest := cutSubscript(steps)
		for _, item := range v.Seq2() {
			clearField(item, rest)
		}
	case kind == reflect.Map:
		name, rest := cutSubscript(steps)
		for _, key := range v.MapKeys() {
			if name != "" && name != fmt.Sprint(key) {
				continue
			}
			var entry reflect.Value // the zero Value deletes the entry
			if len(rest) > 0 {
				entry = reflect.New(v.Type().Elem()).Elem()
				entry.Set(v.MapIndex(key))
				clearField(entry, rest)
			}
			v.SetMapIndex(key, entry)
		}
	default:
		if field, ok := fieldNamed(v.Type(), steps[0]); ok {
			value, _ := v.FieldByIndexErr(field.Index) // invalid behind a nil pointer
			clearField(value, steps[1:])
		}
	}
}

// cutSubscript takes a leading "[name]" off a path, if it has one.
func cutSubscript(steps []string) (name string, rest []string) {
	if steps[0][0] != '[' {
		return "", steps
	}
	return strings.Trim(steps[0], "[]"), steps[1:]
}

// fieldNamed finds a struct's field by its name in JSON, or else in Go, since an internal type has no tags.
func fieldNamed(t reflect.Type, name string) (reflect.StructField, bool) {
	if t.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	fields := reflect.VisibleFields(t)
	slices.SortStableFunc(fields, func(a, b reflect.StructField) int { return len(a.Index) - len(b.Index) })
	for _, field := range fields {
		tag, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.IsExported() && (tag == name || strings.EqualFold(field.Name, name)) {
			return field, true
		}
	}
	return reflect.StructField{}, false
}
