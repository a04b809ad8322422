package registry

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/kube-openapi/pkg/common"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	smdschema "sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/kube/schemeconv"
	"github.com/kubevet/kubevet/registry/internal/typeschema"
	"github.com/kubevet/kubevet/types/defaults"
)

// A definedType is the [Codec] and the [Schema] of a version of a [Definition].
// It is compiled against one version of k8s.io/api, so no release changes its fields.
type definedType struct {
	spoke       Spoke
	version     *Version
	description apimodel.Description
	mergeType   func() (typed.ParseableType, error)
}

func newDefinedType(v *Version, spoke Spoke, generated common.GetOpenAPIDefinitions) (*definedType, error) {
	description, err := typeschema.Describe(spoke.goType, generated)
	return &definedType{spoke, v, description, sync.OnceValues(func() (typed.ParseableType, error) {
		types, err := apimodel.For(featuregates.Newest).MergeSchema(description.Own, description.Name)
		return typed.ParseableType{Schema: types, TypeRef: smdschema.TypeRef{NamedType: &description.Name}}, err
	})}, err
}

func (t *definedType) New() runtime.Object            { return t.spoke.new() }
func (t *definedType) Describe() apimodel.Description { return t.description }

func (t *definedType) Decode(_ defaults.Env, sent runtime.Object) (runtime.Object, []decode.Finding) {
	if content, ok := sent.(runtime.Unstructured); ok {
		obj := t.New()
		return obj, decode.Unstructured(content.UnstructuredContent(), obj, featuregates.Set{})
	}
	return clone.AsSent(sent), nil
}

func (t *definedType) DecodeStored(env defaults.Env, stored runtime.Object) (runtime.Object, []decode.Finding) {
	obj, findings := t.Decode(env, stored)
	t.Default(env, obj)
	return obj, findings
}

func (t *definedType) Default(env defaults.Env, obj runtime.Object) {
	if t.spoke.setDefaults != nil {
		t.spoke.setDefaults(env, obj)
	}
}

func (t *definedType) Prune(defaults.Env, runtime.Object) []decode.Finding { return nil }

// ToHub fails with a 400, since a server converts as it decodes a request.
func (t *definedType) ToHub(obj runtime.Object) (runtime.Object, error) {
	return t.convert(t.spoke.toHub, obj, t.version, t.version.Storage, http.StatusBadRequest)
}

func (t *definedType) FromHub(hub runtime.Object) (runtime.Object, error) {
	return t.convert(t.spoke.fromHub, hub, t.version.Storage, t.version, http.StatusInternalServerError)
}

func (t *definedType) convert(fill func(in, out runtime.Object) error, in runtime.Object, from, to *Version, code int32) (runtime.Object, error) {
	if from == to {
		return in, nil
	}
	out := to.New()
	*metaOf(out) = *metaOf(in)
	if err := fill(in, out); err != nil {
		return nil, ConversionFailed(code, from.GVK, to.GVK, err)
	}
	out.GetObjectKind().SetGroupVersionKind(to.GVK)
	return out, nil
}

func metaOf(obj runtime.Object) *metav1.ObjectMeta {
	return obj.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}

// checkConversions finds those that a scheme or a type lacks. A conversion that is there may refuse an empty object.
func (t *definedType) checkConversions() error {
	if !t.version.ViaHub {
		return nil
	}
	defer func() { _ = recover() }()
	for _, err := range []error{t.spoke.toHub(t.New(), t.version.Storage.New()), t.spoke.fromHub(t.version.Storage.New(), t.New())} {
		if schemeconv.IsMissing(err) || runtime.IsNotRegisteredError(err) {
			return fmt.Errorf("version %s has no conversion: %w", t.version.GVK.Version, err)
		}
	}
	return nil
}

// Encode goes through text, since apimachinery's converter reads some tags otherwise than JSON does.
func (t *definedType) Encode(_ defaults.Env, obj runtime.Object) (content map[string]any, err error) {
	text, err := json.Marshal(obj)
	if err == nil {
		err = utiljson.Unmarshal(text, &content)
	}
	if err != nil {
		return nil, err
	}
	content["apiVersion"], content["kind"] = t.version.APIVersion, t.version.GVK.Kind
	return content, nil
}

func (t *definedType) StoredSize(obj runtime.Object, limit int) int {
	if most := decode.JSONSizeAtMost(obj); most <= limit {
		return most
	}
	text, _ := json.Marshal(obj) // encoding the result reports what JSON cannot hold
	return len(text)
}

func (t *definedType) MergeValue(env defaults.Env, obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	mergeType, err := t.mergeType()
	if err != nil {
		return nil, err
	}
	if content, ok := obj.(runtime.Unstructured); ok {
		return mergeType.FromUnstructured(content.UnstructuredContent(), opts...)
	}
	content, err := t.Encode(env, obj)
	if err != nil {
		return nil, err
	}
	return mergeType.FromUnstructured(content, opts...)
}

// PatchMeta reads the tags patchStrategy and patchMergeKey, as a server on k8s.io/apiserver does.
func (t *definedType) PatchMeta(defaults.Env) strategicpatch.LookupPatchMeta {
	return strategicpatch.PatchMetaFromStruct{T: t.spoke.goType}
}

func (t *definedType) FromMerged(_ defaults.Env, content map[string]any) (runtime.Object, error) {
	obj := t.New()
	var unknown []error
	for _, f := range decode.Unstructured(content, obj, featuregates.Set{}) {
		if f.Rule != decode.UnknownField {
			return nil, &decode.Error{Findings: []decode.Finding{f}}
		}
		unknown = append(unknown, fmt.Errorf("unknown field %q", f.Path))
	}
	obj.GetObjectKind().SetGroupVersionKind(t.version.GVK)
	if unknown != nil {
		return obj, runtime.NewStrictDecodingError(unknown)
	}
	return obj, nil
}

func (t *definedType) ResetFields(env defaults.Env, subresource string) *fieldpath.Set {
	return t.version.Strategy.ResetFields(env.Gates.Release(), t.version.GVK, subresource)
}
