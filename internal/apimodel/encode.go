package apimodel

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/featuregates"
)

// Encode returns a typed object of the named definition as the release's own Go
// types would write it: without the fields that came later, some of which are
// written even when they are empty.
func (m *Model) Encode(name string, obj runtime.Object) (map[string]any, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err == nil && m.release != featuregates.Newest {
		m.backdate(Type(name), content)
	}
	return content, err
}

func (m *Model) backdate(t Type, value any) {
	if !t.Leaf().IsReference() {
		return
	}
	if list, ok := value.([]any); ok && t.IsList() {
		for _, item := range list {
			m.backdate(t.Elem(), item)
		}
	}
	object, _ := value.(map[string]any)
	if t.IsMap() {
		for _, item := range object {
			m.backdate(t.Elem(), item)
		}
	} else if object != nil {
		m.backdateFields(m.Definition(string(t)), object)
	}
}

func (m *Model) backdateFields(d *Definition, object map[string]any) {
	if d == nil || len(d.Fields) == 0 { // any content goes, as in a RawExtension
		return
	}
	for name, value := range object {
		if f := d.Lookup(name); f != nil {
			m.backdate(f.Type, value)
		} else {
			delete(object, name)
		}
	}
	if d.Name == Meta+"ObjectMeta" && m.release < featuregates.V1_34 && object["creationTimestamp"] == nil {
		object["creationTimestamp"] = nil // written as null, and so owned like any field
	}
}
