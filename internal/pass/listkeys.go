package pass

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/jsonfields"
)

// A placeNamer turns a path into a name for the place that is the same in the old
// and in the new object. That is the path, but for the items of map lists, which
// go by their keys and so may move: spec.parts[2].size becomes spec.parts["lid"].size.
type placeNamer func(path string) string

// placesIn returns the namer for an object that stands at base.
func (s *State) placesIn(base string, obj any) placeNamer {
	return func(path string) string {
		rest, ok := strings.CutPrefix(path, base)
		if !ok || !strings.Contains(rest, "[") {
			return path
		}
		name, v := []byte(base), reflect.ValueOf(obj)
		var fields []string // on the way so far
		var tag reflect.StructTag
		for rest != "" && v.IsValid() {
			end := strings.IndexAny(rest[1:], ".[") + 1
			if rest[0] == '[' {
				end = strings.IndexByte(rest, ']') + 1
			}
			step := rest[:cmp.Or(end, len(rest))]
			rest = rest[len(step):]
			switch v = reflect.Indirect(v); v.Kind() {
			case reflect.Struct:
				v, tag = fieldIn(v, strings.TrimPrefix(step, "."))
				fields = append(fields, strings.TrimPrefix(step, "."))
			case reflect.Slice:
				v = itemIn(v, step)
				if keys := s.listKeys(fields, tag); keys != nil && v.IsValid() {
					step = keyValues(reflect.Indirect(v), keys)
				}
			case reflect.Map:
				v = entryIn(v, step)
			default:
				v = reflect.Value{}
			}
			name = append(name, step...)
		}
		return string(name) + rest
	}
}

// listKeys returns the keys of a map list, or nil. The types of k8s.io/api have no such tags.
func (s *State) listKeys(path []string, tag reflect.StructTag) []string {
	if s.ListKeys != nil {
		return s.ListKeys(path)
	}
	if keys := tag.Get("listMapKeys"); keys != "" {
		return strings.Split(strings.ReplaceAll(keys, " ", ""), ",")
	}
	return nil
}

func fieldIn(v reflect.Value, name string) (reflect.Value, reflect.StructTag) {
	if v.Kind() == reflect.Struct {
		if f := jsonfields.Named(v.Type(), name); f != nil {
			return f.In(v), f.Tag
		}
	}
	return reflect.Value{}, ""
}

func itemIn(list reflect.Value, step string) reflect.Value {
	if i, err := strconv.Atoi(strings.Trim(step, "[]")); err == nil && 0 <= i && i < list.Len() {
		return list.Index(i)
	}
	return reflect.Value{}
}

func entryIn(entries reflect.Value, step string) reflect.Value {
	if key := entries.Type().Key(); key.Kind() == reflect.String {
		return entries.MapIndex(reflect.ValueOf(strings.Trim(step, ".[]")).Convert(key))
	}
	return reflect.Value{}
}

func keyValues(item reflect.Value, keys []string) string {
	values := make([]any, len(keys))
	for i, key := range keys {
		if v, _ := fieldIn(item, key); v.IsValid() {
			values[i] = v.Interface()
		}
	}
	text, _ := json.Marshal(values) // a key is a scalar
	return string(text)
}
