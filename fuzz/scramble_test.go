package fuzz_test

import (
	"math"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
)

var (
	oddNumbers = []int64{-1, 0, 1, 2, 100, 65536, math.MinInt32, math.MaxInt32, math.MinInt64, math.MaxInt64}
	oddTexts   = []string{"", " ", "-", ".", "/", "*", ":", "%", "0", "-1", "1-", "[", "{", "null", "a/", "/a", "a.", "::", "\xff", "None", strings.Repeat("a", 300)}
	oddJSON    = []any{
		nil, true, int64(-1), int64(math.MaxInt64), 0.5, 1e300, "", "text", []any{}, []any{nil}, []any{"a", int64(1)}, []any{[]any{}},
		map[string]any{}, []any{map[string]any{}}, map[string]any{"": nil}, map[string]any{"name": int64(1)},
	}
	// A map that a program made, and no decoder, may hold these too.
	notJSON = []any{1, uint8(1), float32(1), math.NaN(), []string{"a"}, map[string]string{"a": "b"}, []map[string]any{{}}, struct{}{}, new("a"), map[string]any(nil), []any(nil)}

	patchDirectives = []any{
		map[string]any{"$patch": "delete"}, map[string]any{"$patch": "replace"}, map[string]any{"$patch": int64(1)},
		[]any{map[string]any{"$patch": "delete"}}, []any{map[string]any{"$patch": "replace"}}, map[string]any{"$retainKeys": []any{nil, map[string]any{}}},
	}
)

// scramble changes up to three places in obj, in place. It may borrow from other, which may be nil.
func (d draw) scramble(obj, other runtime.Object) {
	if loose, ok := obj.(runtime.Unstructured); ok {
		d.scrambleJSON(loose.UnstructuredContent(), oddJSON)
		return
	}
	for range d.Intn(4) {
		places := placesIn(reflect.ValueOf(obj).Elem(), nil)
		place := pick(d, places...)
		for try := d.Intn(6); try > 0 && place.IsZero(); try-- { // most fields are not set
			place = pick(d, places...)
		}
		if other != nil {
			places = placesIn(reflect.ValueOf(other).Elem(), places)
		}
		d.change(place, places)
	}
}

func (d draw) change(v reflect.Value, donors []reflect.Value) {
	switch choice, kind := d.Intn(6), v.Kind(); {
	case choice == 0:
		d.filler.Fuzz(v.Addr().Interface())
	case choice == 1:
		donors = slices.DeleteFunc(donors, func(donor reflect.Value) bool { return donor.Type() != v.Type() })
		v.Set(clone.Value(pick(d, donors...)))
	case choice == 2 && !v.IsZero():
		v.SetZero()
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case kind == reflect.Slice && v.Len() > 0 && choice == 3:
		v.Set(reflect.Append(v, clone.Value(v.Index(d.Intn(v.Len())))))
	case kind == reflect.Slice && v.Len() > 0 && choice == 4:
		v.Set(v.Slice(1, v.Len()))
	case kind == reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case kind == reflect.Map && v.Len() > 0:
		key := pick(d, values.SortedKeys(v)...)
		entry := clone.Value(v.MapIndex(key))
		d.change(pick(d, placesIn(entry, []reflect.Value{entry})...), placesIn(entry, []reflect.Value{entry}))
		v.SetMapIndex(key, entry)
	case kind == reflect.String && choice == 3:
		v.SetString(v.String()[:d.Intn(v.Len()+1)] + pick(d, oddTexts...))
	case kind == reflect.String:
		v.SetString(pick(d, oddTexts...))
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(pick(d, oddNumbers...))
	default:
		v.SetZero()
	}
}

// placesIn appends the fields and items below v.
func placesIn(v reflect.Value, places []reflect.Value) []reflect.Value {
	switch kind := v.Kind(); {
	case values.IsAtom(v.Type()):
	case kind == reflect.Pointer && !v.IsNil():
		places = placesIn(v.Elem(), append(places, v.Elem()))
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() && field.Type() != reflect.TypeFor[metav1.TypeMeta]() {
				places = placesIn(field, append(places, field))
			}
		}
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			places = placesIn(v.Index(i), append(places, v.Index(i)))
		}
	}
	return places
}

// scrambleJSON puts odd values in up to two places of content.
func (d draw) scrambleJSON(content map[string]any, odd []any) {
	for range d.Intn(3) {
		if setters := settersIn(content, nil); len(setters) > 0 {
			pick(d, setters...)(clone.Any(pick(d, odd...)))
		}
	}
}

func settersIn(value any, setters []func(any)) []func(any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range values.SortedKeys(reflect.ValueOf(value)) {
			setters = settersIn(value[key.String()], append(setters, func(to any) { value[key.String()] = to }))
		}
	case []any:
		for i := range value {
			setters = settersIn(value[i], append(setters, func(to any) { value[i] = to }))
		}
	}
	return setters
}

func metaOf(obj runtime.Object) *metav1.ObjectMeta {
	return obj.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}
