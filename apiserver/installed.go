package apiserver

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/generic"
	genericapiserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/openapi"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types/defaults"
)

// This file has the small adapters between a kind and the host that [Install] needs.

// A namedStore gives discovery the further names of a kind.
type namedStore struct {
	*Store
	kind *registry.Kind
}

func (s *namedStore) ShortNames() []string { return s.kind.ShortNames }
func (s *namedStore) Categories() []string { return s.kind.Categories }

// storedAs has objects stored in one version, whatever codec the host's options name.
type storedAs struct {
	generic.RESTOptionsGetter
	scheme  *runtime.Scheme
	version *registry.Version
}

func (s storedAs) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	options, err := s.RESTOptionsGetter.GetRESTOptions(resource, example)
	if err == nil {
		storage, version := *options.StorageConfig, s.version.GVK.GroupVersion()
		storage.Codec, storage.EncodeVersioner = serializer.NewCodecFactory(s.scheme).LegacyCodec(version), version
		options.StorageConfig = &storage
	}
	return options, err
}

// attributesOf returns the function that finds what selectors see of an object.
func attributesOf(hub *registry.Version) storage.AttrFunc {
	return func(obj runtime.Object) (labels.Set, fields.Set, error) {
		meta := obj.(metav1.Object)
		values := fields.Set{"metadata.name": meta.GetName(), "metadata.namespace": meta.GetNamespace()}
		if hub.SelectableFields == nil {
			return meta.GetLabels(), values, nil
		}
		content, err := hub.Encode(defaults.Env{}, obj)
		for _, name := range hub.SelectableFields {
			values[name] = hub.FieldValue(content, name)
		}
		return meta.GetLabels(), values, err
	}
}

// withoutProtobuf lets a client that prefers protobuf fall back to JSON, for types that have none.
type withoutProtobuf struct{ runtime.NegotiatedSerializer }

func (s withoutProtobuf) SupportedMediaTypes() []runtime.SerializerInfo {
	return slices.DeleteFunc(slices.Clone(s.NegotiatedSerializer.SupportedMediaTypes()), func(info runtime.SerializerInfo) bool {
		return info.MediaType == runtime.ContentTypeProtobuf
	})
}

// publish adds the definitions of a spec to a configuration's OpenAPI.
func publish(config *genericapiserver.Config, definitions *openapi.Spec, scheme *runtime.Scheme, kinds []registry.Kind) {
	// The host asks for a type's definition by its Go name, unless the type has a name of its own.
	names, described := map[string]string{}, map[string]schema.GroupVersionKind{}
	for _, kind := range kinds {
		for _, v := range kind.Versions {
			if v.Codec != nil {
				name := v.Describe().Name
				names[util.GetCanonicalTypeName(v.New())], names[util.GetCanonicalTypeName(reflect.ValueOf(v.New()).Elem().Interface())] = name, name
				described[name] = v.GVK
			}
		}
	}
	namer, none := NewDefinitionNamer(scheme), func(common.ReferenceCallback) map[string]common.OpenAPIDefinition { return nil }
	extend := func(get *common.GetOpenAPIDefinitions, getName *func(string) (string, spec.Extensions)) {
		given, givenName := *get, *getName
		*get = func(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
			all := map[string]common.OpenAPIDefinition{}
			if given != nil {
				maps.Copy(all, given(ref))
			}
			maps.Copy(all, definitions.Definitions(ref))
			for goName, name := range names {
				all[goName] = all[name]
			}
			return all
		}
		*getName = func(name string) (string, spec.Extensions) {
			name = cmp.Or(names[name], name)
			if gvk, ok := described[name]; ok {
				return name, spec.Extensions{apimodel.KindExtension: []any{map[string]any{"group": gvk.Group, "version": gvk.Version, "kind": gvk.Kind}}}
			}
			if _, extensions := namer.GetDefinitionName(name); extensions != nil || givenName == nil {
				return name, extensions
			}
			return givenName(name)
		}
	}
	v2 := *cmp.Or(config.OpenAPIConfig, genericapiserver.DefaultOpenAPIConfig(none, namer))
	v3 := *cmp.Or(config.OpenAPIV3Config, genericapiserver.DefaultOpenAPIV3Config(none, namer))
	extend(&v2.GetDefinitions, &v2.GetDefinitionName)
	extend(&v3.GetDefinitions, &v3.GetDefinitionName)
	v2.Definitions, v3.Definitions = nil, nil // they would hide the functions
	config.OpenAPIConfig, config.OpenAPIV3Config = &v2, &v3
}

func columnsOf(v *registry.Version) (columns []apiextensionsv1.CustomResourceColumnDefinition) {
	for _, c := range v.Columns {
		columns = append(columns, apiextensionsv1.CustomResourceColumnDefinition(c))
	}
	return columns
}
