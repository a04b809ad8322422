package policy

import (
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A mergeSchema is the TypeConverter of one version, for unstructured objects.
type mergeSchema struct {
	request *admission.Attributes
	kind    schema.GroupVersionKind
}

func (m mergeSchema) ObjectToTyped(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	if !m.request.Since(featuregates.V1_35) {
		opts = nil // which would allow an object that has two items of one key
	}
	if version, err := m.request.Registry.Version(m.request.API, m.kind); err == nil && version.Schema != nil {
		return version.MergeValue(m.request.Env, obj, opts...)
	}
	body, err := apimodel.For(m.request.Gates.Release()).MergeType(apimodel.NameOf(m.kind)) // such as a Binding
	if err != nil {
		return nil, err
	}
	return body.FromUnstructured(obj.(*unstructured.Unstructured).Object, opts...)
}

func (mergeSchema) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	content, ok := value.AsValue().Unstructured().(map[string]any)
	if !ok {
		return nil, errors.New("the merge has left no object")
	}
	return &unstructured.Unstructured{Object: content}, nil
}
