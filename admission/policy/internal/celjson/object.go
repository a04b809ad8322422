package celjson

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// An object is a struct as a map of CEL. It finds a field by itself, and leaves the rest to a real map.
type object struct {
	converter
	value  reflect.Value
	fields map[string]*value.FieldCacheEntry
	// definition has the fields of the release. If it is nil, they are those of the Go type.
	definition *apimodel.Definition

	// A loop may read one field many times.
	found []foundField
	whole traits.Mapper
}

type foundField struct {
	name  types.String
	value ref.Val
}

// field returns the JSON of a field, and whether the release writes it.
func (o *object) field(name string) (any, bool) {
	field, leaf := o.fields[name], apimodel.Type("")
	if field == nil {
		return nil, false
	}
	v := field.GetFrom(o.value)
	if field.CanOmit(v) {
		return nil, name == "creationTimestamp" && o.model.Release() < featuregates.V1_34 // which writes null
	}
	if o.definition != nil {
		declared := o.definition.Lookup(name)
		if declared == nil {
			return nil, false
		}
		leaf = declared.Type.Leaf()
	}
	return o.json(v, leaf), true
}

func (o *object) content() map[string]any {
	content := map[string]any{}
	for name := range o.fields {
		if json, ok := o.field(name); ok {
			content[name] = json
		}
	}
	return content
}

func (o *object) all() traits.Mapper {
	if o.whole == nil {
		o.whole = types.NewStringInterfaceMap(types.DefaultTypeAdapter, o.content())
	}
	return o.whole
}

func (o *object) Find(key ref.Val) (ref.Val, bool) {
	name, ok := key.(types.String)
	if !ok {
		return nil, false
	}
	for _, f := range o.found {
		if f.name == name {
			return f.value, true
		}
	}
	json, ok := o.field(string(name))
	if !ok {
		return nil, false
	}
	found := celValue(json)
	o.found = append(o.found, foundField{name, found})
	return found, true
}

func (o *object) Contains(key ref.Val) ref.Val {
	_, found := o.Find(key)
	return types.Bool(found)
}

func (o *object) Get(key ref.Val) ref.Val {
	if v, found := o.Find(key); found {
		return v
	}
	return o.all().Get(key)
}

func (o *object) Type() ref.Type                              { return types.MapType }
func (o *object) Value() any                                  { return o.all().Value() }
func (o *object) Size() ref.Val                               { return o.all().Size() }
func (o *object) IsZeroValue() bool                           { return o.Size() == types.IntZero }
func (o *object) Iterator() traits.Iterator                   { return o.all().Iterator() }
func (o *object) Equal(other ref.Val) ref.Val                 { return o.all().Equal(other) }
func (o *object) ConvertToType(t ref.Type) ref.Val            { return o.all().ConvertToType(t) }
func (o *object) ConvertToNative(t reflect.Type) (any, error) { return o.all().ConvertToNative(t) }
