package custom

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// This file holds what apply and managedFields need of a kind.

// Convert knows only the strategy None. Under a webhook, that may misjudge what
// the writers of other versions own.
func (k kind) Convert(obj runtime.Object, to schema.GroupVersion) (runtime.Object, error) {
	target := k.definition.version(to.Version)
	if target == nil || to.Group != k.gvk.Group {
		return nil, runtime.NewNotRegisteredErrForKind("kubevet", to.WithKind(k.gvk.Kind))
	}
	r, ok := obj.(*resource)
	if !ok {
		r = &resource{}
		if err := r.take(obj.(runtime.Unstructured).UnstructuredContent()); err != nil {
			return nil, err
		}
	}
	if r.GroupVersionKind() != target.gvk {
		r = r.DeepCopyObject().(*resource)
		target.adopt(r)
	}
	return r, nil
}

func (k kind) Typed(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	types, err := k.definition.mergeTypes()
	if err != nil {
		return nil, err
	}
	if r, ok := obj.(*resource); ok {
		obj = k.Export(r)
	}
	return types.ObjectToTyped(obj, opts...)
}

func (k kind) ResetFields(subresource string) map[fieldpath.APIVersion]*fieldpath.Set {
	reset := fieldpath.NewSet()
	switch {
	case subresource == "status":
		reset.Insert(fieldpath.MakePathOrDie("spec"))
		if k.gates.Release() >= featuregates.V1_36 {
			reset.Insert(fieldpath.MakePathOrDie("metadata"))
		}
	case k.has("status"):
		reset.Insert(fieldpath.MakePathOrDie("status"))
	}
	return map[fieldpath.APIVersion]*fieldpath.Set{fieldpath.APIVersion(k.gvk.GroupVersion().String()): reset}
}

const objectMeta = apimodel.Meta + "ObjectMeta"

func reference(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + name) }

// buildMergeTypes returns the merge schema of all versions.
func (d *Definition) buildMergeTypes() (managedfields.TypeConverter, error) {
	schemas := map[string]*spec.Schema{}
	for name, definition := range apimodel.Closure(apimodel.For(featuregates.Newest).Definition, objectMeta) {
		schemas[name] = new(definition.Schema(reference))
	}
	for _, v := range d.versions {
		shape := v.shape()
		if shape == nil {
			continue
		}
		top := shape.DeepCopy().Unfold().ToKubeOpenAPI()
		addObjectFields(top, true)
		top.AddExtension(apimodel.KindExtension, []any{map[string]any{"group": v.gvk.Group, "version": v.gvk.Version, "kind": v.gvk.Kind}})
		schemas[strings.Join([]string{v.gvk.Group, v.gvk.Version, v.gvk.Kind}, ".")] = top
	}
	return managedfields.NewTypeConverter(schemas, d.source.Spec.PreserveUnknownFields)
}

// addObjectFields declares the fields that a resource and those embedded in it have without saying so.
func addObjectFields(s *spec.Schema, top bool) {
	for name, property := range s.Properties {
		addObjectFields(&property, false)
		s.Properties[name] = property
	}
	if s.Items != nil && s.Items.Schema != nil {
		addObjectFields(s.Items.Schema, false)
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
		addObjectFields(s.AdditionalProperties.Schema, false)
	}
	if embedded, _ := s.Extensions.GetBool("x-kubernetes-embedded-resource"); embedded || top {
		s.SetProperty("apiVersion", *spec.StringProperty()).SetProperty("kind", *spec.StringProperty())
		s.SetProperty("metadata", spec.Schema{SchemaProps: spec.SchemaProps{Ref: reference(objectMeta)}})
	}
}
