package custom

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/types/defaults"
)

// This file makes a version a registry.Schema.

func (v *version) MergeValue(_ defaults.Env, obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	types, err := v.definition.mergeTypes()
	if err != nil {
		return nil, err
	}
	return types.ObjectToTyped(&unstructured.Unstructured{Object: obj.(runtime.Unstructured).UnstructuredContent()}, opts...)
}

func (v *version) PatchMeta(defaults.Env) strategicpatch.LookupPatchMeta { return nil }

// FromMerged keeps nulls, which decoding would prune, and so the schema refuses them in an apply.
func (v *version) FromMerged(_ defaults.Env, content map[string]any) (runtime.Object, error) {
	r := &resource{}
	if err := r.take(content); err != nil {
		return nil, err
	}
	if err := v.checkLimits(r); err != nil {
		return nil, err
	}
	return r, nil
}

func (v *version) ResetFields(env defaults.Env, subresource string) *fieldpath.Set {
	reset := fieldpath.NewSet()
	switch {
	case subresource == "status":
		reset.Insert(fieldpath.MakePathOrDie("spec"))
		if env.Since(featuregates.V1_36) {
			reset.Insert(fieldpath.MakePathOrDie("metadata"))
		}
	case v.has("status"):
		reset.Insert(fieldpath.MakePathOrDie("status"))
	}
	return reset
}

const objectMeta = apimodel.Meta + "ObjectMeta"

// Describe keeps what the schema says of the object's name, which the merge schema has no use for.
func (v *version) Describe() apimodel.Description {
	top := &spec.Schema{}
	if given := v.source.Schema; given != nil && given.OpenAPIV3Schema != nil {
		text, _ := json.Marshal(given.OpenAPIV3Schema) // the two types have the same JSON
		_ = json.Unmarshal(text, top)
	}
	name, restricted := top.Properties["metadata"].Properties["name"]
	addObjectFields(top, true)
	if restricted {
		metadata := top.Properties["metadata"]
		top.Properties["metadata"] = *metadata.SetProperty("name", name)
	}
	return apimodel.Description{Name: v.definitionName(), Own: map[string]*spec.Schema{v.definitionName(): top}}
}

func (v *version) definitionName() string {
	return util.ToRESTFriendlyName(v.gvk.Group + "/" + v.gvk.Version + "/" + v.gvk.Kind)
}

// buildMergeTypes returns the merge schema of all versions.
func (d *Definition) buildMergeTypes() (managedfields.TypeConverter, error) {
	schemas := map[string]*spec.Schema{}
	for name, definition := range apimodel.Closure(apimodel.For(featuregates.Newest).Definition, objectMeta) {
		schemas[name] = new(definition.Schema(apimodel.Ref))
	}
	for _, v := range d.versions {
		shape := v.shape()
		if shape == nil {
			continue
		}
		top := shape.DeepCopy().Unfold().ToKubeOpenAPI()
		addObjectFields(top, true)
		top.AddExtension(apimodel.KindExtension, []any{map[string]any{"group": v.gvk.Group, "version": v.gvk.Version, "kind": v.gvk.Kind}})
		schemas[v.definitionName()] = top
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
	if top || apimodel.Has(s, apimodel.EmbeddedExtension) {
		for _, name := range [...]string{"apiVersion", "kind"} {
			if _, declared := s.Properties[name]; !declared {
				s.SetProperty(name, *spec.StringProperty())
			}
		}
		s.SetProperty("metadata", spec.Schema{SchemaProps: spec.SchemaProps{Ref: apimodel.Ref(objectMeta)}})
	}
}
