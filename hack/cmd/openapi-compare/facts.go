package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/openapi"
)

type object = map[string]any

// facts is what some documents say, as JSON without descriptions. A
// definition's own type and markers count as one more field.
type facts struct{ fields, operations map[string]string }

func newFacts() facts { return facts{map[string]string{}, map[string]string{}} }

// add notes a document's operations and all the definitions that they lead to,
// but for the kinds that are listed as not supported.
func (f facts) add(text []byte) error {
	var document struct {
		Paths      map[string]object
		Components struct{ Schemas map[string]object }
	}
	if err := json.Unmarshal(text, &document); err != nil {
		return err
	}
	operations := map[string]string{}
	for path, item := range document.Paths {
		for method, operation := range item {
			if operation, ok := operation.(object); ok && supported(operation) {
				operation["pathParameters"] = item["parameters"]
				operations[strings.ToUpper(method)+" "+path] = facet(operation)
			}
		}
	}
	if len(operations) == 1 { // only discovery is left
		return nil
	}
	maps.Copy(f.operations, operations)
	for _, operation := range operations {
		f.addDefinitions(operation, document.Components.Schemas)
	}
	return nil
}

func supported(operation object) bool {
	kind, _ := operation[apimodel.KindExtension].(object)
	return !slices.ContainsFunc(releases.DeletedKinds, func(gvk schema.GroupVersionKind) bool {
		return kind["group"] == gvk.Group && kind["version"] == gvk.Version && kind["kind"] == gvk.Kind
	})
}

var reference = regexp.MustCompile(`#/components/schemas/([^"]+)`)

func (f facts) addDefinitions(user string, schemas map[string]object) {
	for _, match := range reference.FindAllStringSubmatch(user, -1) {
		name := match[1]
		if f.fields[name] != "" {
			continue
		}
		definition := maps.Clone(schemas[name])
		properties, _ := definition["properties"].(object)
		required, _ := definition["required"].([]any)
		delete(definition, "properties")
		delete(definition, "required")
		if name == apimodel.Meta+"DeleteOptions" || name == apimodel.Meta+"WatchEvent" {
			delete(definition, apimodel.KindExtension) // the server lists every version that it was compiled with, served or not
		}
		f.fields[name] = facet(definition)
		for field, property := range properties {
			property := property.(object)
			property["required"] = slices.Contains(required, any(field))
			for _, inner := range []string{"items", "additionalProperties"} {
				dropItemDefaults(property[inner])
			}
			f.fields[name+"."+field] = facet(property)
			f.addDefinitions(f.fields[name+"."+field], schemas)
		}
	}
}

// dropItemDefaults removes the zero value that older servers give as the default
// of a list's items.
func dropItemDefaults(schema any) {
	items, ok := schema.(object)
	if !ok {
		return
	}
	delete(items, "default")
	dropItemDefaults(items["items"])
}

func facet(value any) string {
	text, _ := json.Marshal(bare(value)) // it was decoded from JSON
	return string(text)
}

// bare strips descriptions, gates, and the allOf that only holds a $ref beside them.
func bare(value any) any {
	switch value := value.(type) {
	case object:
		stripped := object{}
		for key, child := range value {
			if wrapped, ok := child.([]any); ok && key == "allOf" && len(wrapped) == 1 {
				maps.Copy(stripped, wrapped[0].(object))
			} else if key != "description" && key != openapi.GatesExtension {
				stripped[key] = bare(child)
			}
		}
		return stripped
	case []any:
		var stripped []any
		for _, child := range value {
			stripped = append(stripped, bare(child))
		}
		return stripped
	}
	return value
}
