package main

import (
	"fmt"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A generator writes, for each struct that refers to other memory, a function
// that turns a shallow copy of it into a deep one.
type generator struct {
	bodies  map[string]string // by the function's name
	imports map[string]string // by alias
	err     error
}

// special holds the statements for types that are not copied field by field.
var special = map[reflect.Type]string{
	reflect.TypeFor[metav1.Time]():          "",
	reflect.TypeFor[metav1.MicroTime]():     "",
	reflect.TypeFor[metav1.FieldsV1]():      "@ = *@.DeepCopy()\n",
	reflect.TypeFor[runtime.RawExtension](): "@ = *@.DeepCopy()\n",
	reflect.TypeFor[resource.Quantity]():    "@ = @.DeepCopy()\n",
	reflect.TypeFor[corev1.ResourceList]():  "@ = resourceList(@)\n",
}

// function returns the name of the function for a struct, or "" if it needs none.
func (g *generator) function(t reflect.Type) string {
	name := aliasOf(t) + t.Name()
	if _, known := g.bodies[name]; known {
		return name
	}
	g.bodies[name] = "" // for a type that refers to itself
	var body strings.Builder
	for field := range t.Fields() {
		if !field.IsExported() {
			g.err = fmt.Errorf("%s has the unexported field %s, so it has to be listed as special", t, field.Name)
		}
		body.WriteString(g.field(field))
	}
	if body.Len() == 0 {
		delete(g.bodies, name)
		return ""
	}
	g.imports[aliasOf(t)] = t.PkgPath()
	g.bodies[name] = fmt.Sprintf("\nfunc %s(v *%s) {\n%s}\n", name, qualified(t), &body)
	return name
}

func (g *generator) field(field reflect.StructField) string {
	place, kind := "v."+field.Name, field.Type.Kind()
	statements := g.statements(place, field.Type, 0)
	if (kind == reflect.Slice || kind == reflect.Map) && strings.Contains(field.Tag.Get("json"), ",omitempty") {
		return fmt.Sprintf("if len(%s) > 0 {\n%s} else if %[1]s != nil {\n%[1]s = nil\n}\n", place, statements)
	}
	return statements
}

// statements returns the code that gives a place memory of its own. Depth is the number of loops around it.
func (g *generator) statements(place string, t reflect.Type, depth int) string {
	if text, ok := special[t]; ok {
		return strings.ReplaceAll(text, "@", place)
	}
	key, item := fmt.Sprint("k", depth), fmt.Sprint("e", depth)
	switch t.Kind() {
	case reflect.Struct:
		if name := g.function(t); name != "" {
			return name + "(" + addressOf(place) + ")\n"
		}
	case reflect.Pointer:
		return fmt.Sprintf("if %s != nil {\n%[1]s = new(*%[1]s)\n%s}\n", place, g.statements("(*"+place+")", t.Elem(), depth))
	case reflect.Slice:
		text := fmt.Sprintf("%s = slice(%[1]s)\n", place)
		if each := g.statements(place+"["+key+"]", t.Elem(), depth+1); each != "" {
			text += fmt.Sprintf("for %s := range %s {\n%s}\n", key, place, each)
		}
		return text
	case reflect.Map:
		text := fmt.Sprintf("%s = maps.Clone(%[1]s)\n", place)
		if each := g.statements(item, t.Elem(), depth+1); each != "" {
			text += fmt.Sprintf("for %s, %s := range %s {\n%s%[3]s[%[1]s] = %[2]s\n}\n", key, item, place, each)
		}
		return text
	case reflect.Interface:
		g.err = fmt.Errorf("%s is a %s, which cannot be copied", place, t)
	}
	return ""
}

func addressOf(place string) string {
	if pointer, ok := strings.CutPrefix(place, "(*"); ok && strings.HasSuffix(pointer, ")") {
		return strings.TrimSuffix(pointer, ")")
	}
	return "&" + place
}
