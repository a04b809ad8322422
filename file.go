package kubevet

import (
	"errors"
	"fmt"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/documents"
)

// ReadFile returns the objects of a YAML or JSON file, unstructured and unchecked,
// as [Among] and the fakes take them. A list stands for its items.
func ReadFile(name string) ([]runtime.Object, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	values, err := documents.Parse(data)
	if err == nil && len(values) == 0 {
		err = errors.New("it holds no object")
	}
	objects := make([]runtime.Object, len(values))
	for i := 0; err == nil && i < len(values); i++ {
		content, _ := values[i].(map[string]any)
		obj := &unstructured.Unstructured{Object: content}
		if objects[i] = obj; obj.GetAPIVersion() == "" || obj.GetKind() == "" {
			err = fmt.Errorf("object %d needs an apiVersion and a kind", i+1)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("kubevet: %s: %w", name, err)
	}
	return objects, nil
}
