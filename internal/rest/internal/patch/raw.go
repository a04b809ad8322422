package patch

import (
	"bytes"
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// KeepRaw gives each RawExtension in patched that has the same content as its
// counterpart in live the order of keys that it has there. The server works
// a merge patch or a JSON patch on text, which keeps the order of what the patch
// does not touch, and compares raw fields byte by byte.
func KeepRaw(patched, live runtime.Object) { keepRaw(reflect.ValueOf(patched), reflect.ValueOf(live)) }

func keepRaw(patched, live reflect.Value) {
	if !patched.IsValid() || !live.IsValid() || patched.Type() != live.Type() || !patched.CanInterface() {
		return
	}
	switch patched.Kind() {
	case reflect.Pointer:
		keepRaw(patched.Elem(), live.Elem())
	case reflect.Slice:
		for i := 0; i < min(patched.Len(), live.Len()) && patched.Type().Elem().Kind() == reflect.Struct; i++ {
			keepRaw(patched.Index(i), live.Index(i))
		}
	case reflect.Struct:
		if raw, ok := patched.Addr().Interface().(*runtime.RawExtension); ok {
			raw.Raw = reordered(raw.Raw, live.Interface().(runtime.RawExtension).Raw)
			return
		}
		for i := range patched.NumField() {
			keepRaw(patched.Field(i), live.Field(i))
		}
	}
}

func reordered(text, original []byte) []byte {
	var now, before any
	var compact bytes.Buffer
	if utiljson.Unmarshal(text, &now) != nil || utiljson.Unmarshal(original, &before) != nil ||
		!reflect.DeepEqual(now, before) || json.Compact(&compact, original) != nil {
		return text
	}
	return compact.Bytes()
}
