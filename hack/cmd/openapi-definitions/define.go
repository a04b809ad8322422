package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// ownEncodings are the structs that JSON does not show as their fields.
var ownEncodings = map[string]apimodel.Type{
	"io.k8s.apimachinery.pkg.api.resource.Quantity":   apimodel.Quantity,
	"io.k8s.apimachinery.pkg.apis.meta.v1.Duration":   apimodel.String,
	"io.k8s.apimachinery.pkg.apis.meta.v1.FieldsV1":   apimodel.Object,
	"io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime":  apimodel.Time,
	"io.k8s.apimachinery.pkg.apis.meta.v1.Time":       apimodel.Time,
	"io.k8s.apimachinery.pkg.runtime.RawExtension":    apimodel.Object,
	"io.k8s.apimachinery.pkg.util.intstr.IntOrString": apimodel.IntOrString,
	apiextensions + "JSON":                            apimodel.Any,
	apiextensions + "JSONSchemaPropsOrArray":          apimodel.Any,
	apiextensions + "JSONSchemaPropsOrBool":           apimodel.Any,
	apiextensions + "JSONSchemaPropsOrStringArray":    apimodel.Any,
}

const apiextensions = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1."

// published reports whether a type gets a definition.
func (s *source) published(t *goType) bool {
	isStruct := s.structOf(t) != nil && !t.spec.Assign.IsValid()
	wanted := cmp.Or(t.markers.value("k8s:openapi-gen"), t.pkg.markers.value("k8s:openapi-gen"))
	return isStruct && t.spec.Name.IsExported() && wanted == "true" && t.spec.Name.Name != "InternalEvent"
}

func (t *goType) modelName() string {
	pkg := t.pkg.markers.value("k8s:openapi-model-package")
	if pkg == "" {
		pkg = "io.k8s." + strings.ReplaceAll(strings.TrimPrefix(t.pkg.ImportPath, "k8s.io/"), "/", ".")
	}
	return pkg + "." + t.spec.Name.Name
}

func (s *source) define(t *goType) (*apimodel.Definition, error) {
	d := &apimodel.Definition{Field: apimodel.Field{Name: t.modelName(), Type: apimodel.Object}}
	d.MapType = t.markers.value("structType")
	if typ, ok := ownEncodings[d.Name]; ok {
		d.Type = typ
		return d, nil
	}
	if unions := s.unions(s.structOf(t)); unions != nil {
		d.Unions = toJSON(unions)
	}
	return d, s.addFields(d, s.structOf(t))
}

// A member is a field of a Go struct.
type member struct {
	goName, name      string
	omitEmpty, inline bool
	typ               ast.Expr
	markers           markers
}

func (t *goType) members() (all []member) {
	for _, f := range t.spec.Type.(*ast.StructType).Fields.List {
		if f.Tag == nil {
			continue
		}
		tag, tagged := reflect.StructTag(strings.Trim(f.Tag.Value, "`")).Lookup("json")
		options := strings.Split(tag, ",")
		m := member{name: options[0], omitEmpty: slices.Contains(options, "omitempty"), typ: f.Type, markers: readMarkers(f.Doc)}
		if m.inline = f.Names == nil && m.name == ""; f.Names != nil {
			m.goName = f.Names[0].Name
		}
		if !tagged {
			m.name = m.goName
		}
		if m.name != "-" {
			all = append(all, m)
		}
	}
	return all
}

func (s *source) addFields(d *apimodel.Definition, t *goType) error {
	for _, m := range t.members() {
		if m.inline {
			if err := s.addFields(d, s.embedded(t, m)); err != nil {
				return err
			}
			continue
		}
		f, err := s.field(t.scope, m)
		if err != nil {
			return fmt.Errorf("field %s: %w", m.name, err)
		}
		d.Fields = append(d.Fields, f)
	}
	return nil
}

func (s *source) embedded(t *goType, m member) *goType {
	if pointer, ok := m.typ.(*ast.StarExpr); ok {
		return s.named(t.scope, pointer.X)
	}
	return s.named(t.scope, m.typ)
}

func (s *source) field(in scope, m member) (apimodel.Field, error) {
	shape, err := s.shapeOf(in, m.typ)
	f := apimodel.Field{
		Name:          m.name,
		Type:          shape.typ,
		Enum:          shape.enum,
		Required:      m.markers.has("required") || !m.markers.has("optional") && !m.omitEmpty,
		ListType:      m.markers.value("listType"),
		ListMapKeys:   m.markers["listMapKey"],
		MapType:       cmp.Or(m.markers.value("mapType"), m.markers.value("structType")),
		PatchStrategy: m.markers.value("patchStrategy"),
		PatchMergeKey: m.markers.value("patchMergeKey"),
	}
	if gates := m.markers.value("featureGate"); gates != "" {
		f.MarkedGates = strings.Split(gates, ",")
	}
	// A field that Go always writes has its zero value for a default.
	if !m.omitEmpty || f.Type.IsReference() {
		f.Default = shape.zero
	}
	if marked := cmp.Or(m.markers.value("default"), shape.marked); marked != "" && err == nil {
		f.Default, err = s.defaultValue(in, marked)
	}
	return f, err
}

// defaultValue reads a +default marker: JSON, or ref(Constant).
func (s *source) defaultValue(in scope, marked string) (string, error) {
	if name, ok := strings.CutPrefix(marked, "ref("); ok {
		text, _, ok := s.evaluate(in, nil, ast.NewIdent(strings.TrimSuffix(name, ")")))
		if !ok {
			return "", fmt.Errorf("+default=%s names no string constant of its package", marked)
		}
		return toJSON(text), nil
	}
	var value any
	if err := json.Unmarshal([]byte(marked), &value); err != nil {
		return "", fmt.Errorf("+default=%s: %w", marked, err)
	}
	return toJSON(value), nil
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // only strings, unions and decoded JSON come here
	return string(text)
}
