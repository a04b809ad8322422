// Package render prints objects, and how a stored one differs from its manifest.
package render

import (
	"bytes"
	"encoding/json"

	"go.yaml.in/yaml/v2"
	"k8s.io/apimachinery/pkg/runtime"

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

// YAML writes content as kubectl does, in the YAML 1.1 that kubectl reads.
func YAML(content map[string]any) ([]byte, error) { return yaml.Marshal(content) }

// JSON writes content as indented JSON.
func JSON(content map[string]any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(content)
	return []byte(report.PrintableJSON(data.Bytes())), err
}
