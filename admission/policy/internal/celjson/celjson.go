// Package celjson shows CEL a Go type of Kubernetes as the JSON that a release writes for it.
package celjson

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/cel/common"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// Lazy returns a struct, or a pointer to one, as a map that converts only the fields that are read.
// It is not safe for concurrent use.
func Lazy(release featuregates.Release, obj any) ref.Val {
	return celValue(converter{apimodel.For(release), true}.root(obj))
}

// Whole is [Lazy] with all fields converted at once, so that any part can go into a patch.
func Whole(release featuregates.Release, obj any) ref.Val {
	return celValue(converter{apimodel.For(release), false}.root(obj))
}

func celValue(json any) ref.Val { return types.DefaultTypeAdapter.NativeToValue(json) }

type converter struct {
	model *apimodel.Model
	lazy  bool
}

func (c converter) root(obj any) any {
	v, name := reflect.Indirect(reflect.ValueOf(obj)), ""
	if named, ok := obj.(interface{ OpenAPIModelName() string }); ok {
		name = named.OpenAPIModelName()
	} else if field := v.FieldByName("TypeMeta"); field.IsValid() { // a type that k8s.io/api no longer has
		meta, _ := field.Interface().(metav1.TypeMeta)
		name = apimodel.NameOf(meta.GroupVersionKind())
	}
	return c.json(v, apimodel.Type(name))
}

var stringMap = reflect.TypeFor[map[string]string]()

// json converts a value, whose leaf is the definition of the structs in it, if the release has one.
func (c converter) json(v reflect.Value, leaf apimodel.Type) any {
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Pointer, reflect.Map, reflect.Slice:
		if v.IsNil() {
			return nil
		}
	}
	v = reflect.Indirect(v)
	described := value.TypeReflectEntryOf(v.Type())
	switch kind := v.Kind(); {
	case described.CanConvertToUnstructured(): // a quantity or a time, say
	case kind == reflect.Struct:
		s := &object{converter: c, value: v, fields: described.Fields()}
		if d := c.model.Definition(string(leaf)); d != nil && len(d.Fields) > 0 {
			s.definition = d
		}
		if c.lazy {
			return s
		}
		return s.content()
	case c.lazy && v.Type() == stringMap:
		return v.Interface()
	case kind == reflect.Map:
		entries := make(map[string]any, v.Len())
		for key, entry := range v.Seq2() {
			entries[key.String()] = c.json(entry, leaf)
		}
		return entries
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = c.json(v.Index(i), leaf)
		}
		return items
	}
	switch scalar := common.SchemalessTypedToVal(v.Interface()); {
	case scalar == types.NullValue:
		return nil
	case types.IsError(scalar):
		return scalar
	default:
		return scalar.Value()
	}
}
