package decode

import (
	"encoding/json"
	"reflect"
)

// JSONSizeAtMost returns a quick upper bound on the length of a typed object's JSON.
func JSONSizeAtMost(obj any) int {
	v := reflect.ValueOf(obj)
	return planFor(v.Type()).sizeAtMost(v)
}

const (
	longestEscape = len(`\u003c`)
	// longestScalar is more than any number, boolean or time takes.
	longestScalar = 48
)

func (p *plan) sizeAtMost(v reflect.Value) int {
	size := longestScalar
	switch p.shape {
	case text, binary:
		size += longestEscape * v.Len()
	case pointer:
		if !v.IsNil() {
			return p.elem.sizeAtMost(v.Elem())
		}
	case list:
		for i := range v.Len() {
			size += p.elem.sizeAtMost(v.Index(i)) + 1
		}
	case stringMap:
		entries, _ := reflect.TypeAssert[map[string]string](v)
		for key, value := range entries {
			size += longestEscape*(len(key)+len(value)) + len(`"":"",`)
		}
	case dictionary:
		for entry := v.MapRange(); entry.Next(); {
			size += longestEscape*entry.Key().Len() + len(`"":,`) + p.elem.sizeAtMost(entry.Value())
		}
	case object:
		for _, f := range p.fields().all {
			if value := f.In(v); value.IsValid() {
				size += longestEscape*len(f.JSONName) + len(`"":,`) + f.plan.sizeAtMost(value)
			}
		}
	case custom, quantity, intOrString:
		if v.CanAddr() {
			v = v.Addr() // a type may marshal itself through a pointer
		}
		text, _ := json.Marshal(v.Interface()) // encoding the result reports what JSON cannot hold
		size += len(text)
	}
	return size
}
