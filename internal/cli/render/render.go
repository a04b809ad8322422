// Package render prints objects, and how a stored one differs from its manifest.
package render

import (
	"bytes"
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// Stored returns the content of a stored object, without the metadata that is
// different each time that it is stored.
func Stored(obj runtime.Object) (map[string]any, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if metadata, ok := content["metadata"].(map[string]any); ok {
		for _, name := range []string{"uid", "creationTimestamp", "resourceVersion", "managedFields"} {
			delete(metadata, name)
		}
	}
	return content, err
}

// Converted returns the content of a converted object, without the empty
// status that its Go type adds to a manifest that has none.
func Converted(obj runtime.Object, original map[string]any) (map[string]any, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if original["status"] == nil {
		delete(content, "status")
	}
	return content, err
}

// Unchanged returns the content of an object as its file has it.
func Unchanged(e *load.Entry) map[string]any {
	content := e.Node.DecodeAsWritten().(map[string]any)
	content["apiVersion"], content["kind"] = e.Content["apiVersion"], e.Content["kind"] // a typed list may supply them
	return content
}

// KeepDigits gives each float in value the digits that it has in the manifest,
// if it still is the same number. An integer past int64 is a float to kubectl,
// and would otherwise be printed rounded.
func KeepDigits(value, written any) any {
	switch value := value.(type) {
	case map[string]any:
		fields, _ := written.(map[string]any)
		for name := range value {
			value[name] = KeepDigits(value[name], fields[name])
		}
	case []any:
		items, _ := written.([]any)
		for i := range min(len(value), len(items)) {
			value[i] = KeepDigits(value[i], items[i])
		}
	case float64:
		number, _ := written.(json.Number)
		if f, err := number.Float64(); err == nil && f == value {
			return number
		}
	}
	return value
}

// maxIndented is how many levels are printed with indentation. Past it, the
// output would grow with the square of the input.
const maxIndented = 64

// JSON returns content as indented JSON.
func JSON(content map[string]any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if depth(content) <= maxIndented {
		encoder.SetIndent("", "  ")
	}
	err := encoder.Encode(content)
	return []byte(report.PrintableJSON(data.Bytes())), err
}

func depth(value any) (deepest int) {
	switch value := value.(type) {
	case map[string]any:
		for _, child := range value {
			deepest = max(deepest, 1+depth(child))
		}
	case []any:
		for _, child := range value {
			deepest = max(deepest, 1+depth(child))
		}
	}
	return deepest
}
