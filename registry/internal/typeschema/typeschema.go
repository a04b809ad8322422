// Package typeschema describes a Go type in OpenAPI: from the definitions that
// openapi-gen has written, or else by reflection, from the tags of its fields.
package typeschema

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/kube/jsonfields"
)

// Describe returns the schema of a kind's struct. Generated may be nil.
func Describe(t reflect.Type, generated common.GetOpenAPIDefinitions) (apimodel.Description, error) {
	d := &describer{
		Description: apimodel.Description{Own: map[string]*spec.Schema{}, GoDefaults: generated != nil},
		names:       map[reflect.Type]string{},
	}
	// The type is walked in any case, since it has to be fit for JSON.
	d.Name = d.define(t)
	if generated != nil && d.errs == nil {
		d.adopt(t, generated)
	}
	return d.Description, errors.Join(d.errs...)
}

type describer struct {
	apimodel.Description
	names  map[reflect.Type]string
	within []reflect.Type // the lists and maps that are being described, up to the nearest struct
	errs   []error
}

var unfitForName = regexp.MustCompile(`[^\w.-]+`)

// dotted turns a name such as example.com/api/v1.Widget into com.example.api.v1.Widget.
func dotted(name string) string {
	if !strings.Contains(name, "/") {
		return name
	}
	return unfitForName.ReplaceAllString(util.ToRESTFriendlyName(name), "_")
}

// Name returns the name of a struct's definition.
func Name(t reflect.Type) string {
	if name := declaredName(t); name != "" {
		return name
	}
	return unfitForName.ReplaceAllString(util.ToRESTFriendlyName(t.PkgPath())+"."+t.Name(), "_")
}

// declaredName returns what the type's OpenAPIModelName says, unless it has that method from an embedded type.
func declaredName(t reflect.Type) string {
	for member := range t.Fields() {
		if member.Anonymous && member.Type.Kind() == reflect.Pointer && member.Type.Implements(reflect.TypeFor[util.OpenAPIModelNamer]()) {
			return "" // calling it could follow the nil pointer
		}
	}
	name := modelName(t)
	for member := range t.Fields() {
		if member.Anonymous && modelName(member.Type) == name {
			return ""
		}
	}
	return name
}

func modelName(t reflect.Type) string {
	if named, ok := reflect.New(t).Interface().(util.OpenAPIModelNamer); ok {
		return named.OpenAPIModelName()
	}
	return ""
}

// define returns the name of a struct's definition, which it adds unless it is built in.
func (d *describer) define(t reflect.Type) string {
	name, known := d.names[t]
	if known {
		return name
	}
	for name = Name(t); d.Own[name] != nil; { // types that are declared in functions can share a name
		name += "_"
	}
	if d.names[t] = name; d.Definition(name) == nil {
		s := &spec.Schema{}
		d.Own[name] = s
		*s = d.object(t)
	}
	return name
}

func (d *describer) object(t reflect.Type) spec.Schema {
	outer := d.within
	d.within = nil
	defer func() { d.within = outer }()

	s := typed("object", "")
	s.Description = swaggerDoc(t)[""]
	for _, f := range jsonfields.Of(t) {
		property, err := d.schema(f.Type)
		if err == nil {
			property.Description = swaggerDoc(f.Owner)[f.JSONName]
			err = applyTags(&property, &s, &f)
		}
		if err != nil {
			d.errs = append(d.errs, fmt.Errorf("the field %s.%s: %w", f.Owner, f.Name, err))
		}
		s.SetProperty(f.JSONName, property)
		if !f.OmitEmpty && !f.OmitZero && f.In(reflect.New(t).Elem()).IsValid() && f.Type != reflect.TypeFor[metav1.ObjectMeta]() {
			s.Required = append(s.Required, f.JSONName)
		}
	}
	return s
}

// swaggerDoc returns the descriptions of a struct and its fields, unless it has the method from an embedded type.
func swaggerDoc(t reflect.Type) map[string]string {
	type documented interface{ SwaggerDoc() map[string]string }
	value := reflect.New(t)
	for _, f := range jsonfields.Of(t) {
		f.Make(value.Elem()) // so that no method follows a nil pointer
	}
	own, ok := value.Interface().(documented)
	if !ok {
		return nil
	}
	for member := range t.Fields() {
		if inner := jsonfields.Indirect(member.Type); member.Anonymous && inner != t && inner.Kind() == reflect.Struct && maps.Equal(swaggerDoc(inner), own.SwaggerDoc()) {
			return nil
		}
	}
	return own.SwaggerDoc()
}

func typed(name, format string) spec.Schema {
	return spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{name}, Format: format}}
}

func (d *describer) schema(t reflect.Type) (spec.Schema, error) {
	t = jsonfields.Indirect(t)
	isStruct := t.Kind() == reflect.Struct && t.Name() != ""
	if s, ok := ownEncoding(t); ok && (!isStruct || apimodel.Declared(Name(t)) == nil) {
		return s, nil
	}
	switch t.Kind() {
	case reflect.String:
		return typed("string", ""), nil
	case reflect.Bool:
		return typed("boolean", ""), nil
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Uint8, reflect.Uint16:
		return integer(t, "int32"), nil
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint32, reflect.Uint64:
		return integer(t, "int64"), nil
	case reflect.Float32:
		return typed("number", "float"), nil
	case reflect.Float64:
		return typed("number", "double"), nil
	case reflect.Slice, reflect.Array, reflect.Map:
		return d.collection(t)
	case reflect.Struct:
		if !isStruct {
			return d.object(t), nil
		}
		return spec.Schema{SchemaProps: spec.SchemaProps{Ref: apimodel.Ref(d.define(t))}}, nil
	}
	return spec.Schema{}, fmt.Errorf("JSON cannot hold a %s", t)
}

// integer states the bounds of a Go type that its format does not.
func integer(t reflect.Type, format string) spec.Schema {
	s, unsigned := typed("integer", format), reflect.Zero(t).CanUint()
	switch size := math.Exp2(float64(t.Bits())); {
	case unsigned && t.Bits() < 64:
		s.Minimum, s.Maximum = new(0.0), new(size-1)
	case unsigned:
		s.Minimum = new(0.0)
	case t.Bits() < 32:
		s.Minimum, s.Maximum = new(-size/2), new(size/2-1)
	}
	return s
}

// ownEncoding returns the schema of a type that JSON does not show as Go has it.
func ownEncoding(t reflect.Type) (s spec.Schema, ok bool) {
	switch value := reflect.New(t).Interface().(type) {
	case *time.Time:
		return typed("string", "date-time"), true
	case interface{ OpenAPIV3OneOfTypes() []string }:
		s.AddExtension(apimodel.IntOrStringExtension, true)
		return s, true
	case interface {
		OpenAPISchemaType() []string
		OpenAPISchemaFormat() string
	}:
		s.Type, s.Format = value.OpenAPISchemaType(), value.OpenAPISchemaFormat()
	case json.Marshaler:
	case encoding.TextMarshaler:
		return typed("string", ""), true
	default:
		if t.Kind() != reflect.Interface || t.NumMethod() > 0 {
			return s, false
		}
	}
	if len(s.Type) == 0 || s.Type.Contains("object") {
		s.AddExtension(apimodel.PreserveExtension, true)
	}
	return s, true
}

func (d *describer) collection(t reflect.Type) (spec.Schema, error) {
	switch {
	case slices.Contains(d.within, t):
		return spec.Schema{}, fmt.Errorf("%s holds itself; put a struct in between", t)
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return typed("string", "byte"), nil
	case t.Kind() == reflect.Map && t.Key().Kind() != reflect.String:
		return spec.Schema{}, fmt.Errorf("the keys of a map are strings, and those of %s are not", t)
	}
	d.within = append(d.within, t)
	inner, err := d.schema(t.Elem())
	d.within = d.within[:len(d.within)-1]
	if t.Kind() == reflect.Map {
		return *spec.MapProperty(&inner), err
	}
	return *spec.ArrayProperty(&inner), err
}
