package apiserver

import (
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	hostadmission "k8s.io/apiserver/pkg/admission"

	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// registryFor returns a registry that has a resource, even if only the host's scheme knows it. Otherwise
// a client could get past a policy or a webhook by writing another version than that names.
func (a *Admission) registryFor(resource schema.GroupVersionResource, scheme hostadmission.ObjectInterfaces) *registry.Registry {
	known := a.pipeline.Registry()
	if v := known.Resource(resource); v != nil && v.Codec != nil {
		return known
	}
	extended, ok := a.registries.Load(resource)
	if !ok {
		extended, _ = a.registries.LoadOrStore(resource, known.With(hostKind(resource, scheme)))
	}
	return extended.(*registry.Registry)
}

// hostKind returns the kind of a resource, in the versions that the host serves.
func hostKind(resource schema.GroupVersionResource, scheme hostadmission.ObjectInterfaces) *registry.Kind {
	mapper := scheme.GetEquivalentResourceMapper()
	name := mapper.KindFor(resource, "").GroupKind()
	kind := &registry.Kind{GroupKind: name, StoredAs: name, Plural: resource.Resource}
	kind.Serves = func(_ types.API, version, subresource string) (string, error) {
		if mapper.KindFor(resource.GroupResource().WithVersion(version), subresource).Empty() {
			return "", &registry.Error{Code: http.StatusNotFound, Message: fmt.Sprintf("the server has no such version or subresource of %s", name)}
		}
		return "", nil
	}
	for _, other := range mapper.EquivalentResourcesFor(resource, "") {
		gvk := name.WithVersion(other.Version)
		if empty, err := scheme.GetObjectCreater().New(gvk); err == nil && other.GroupResource() == resource.GroupResource() {
			kind.AddVersion(other.Version).Codec = hostCodec{scheme, gvk, empty}
		}
	}
	return kind
}

// A hostCodec reads and writes one version through the host's scheme, whose internal version is the hub.
type hostCodec struct {
	scheme hostadmission.ObjectInterfaces
	kind   schema.GroupVersionKind
	empty  runtime.Object
}

func (c hostCodec) New() runtime.Object { return c.empty.DeepCopyObject() }

func (c hostCodec) Decode(env defaults.Env, sent runtime.Object) (runtime.Object, []decode.Finding) {
	obj := c.New()
	content, err := c.Encode(env, sent.DeepCopyObject())
	if into, ok := obj.(runtime.Unstructured); ok && err == nil {
		into.SetUnstructuredContent(content)
	} else if err == nil {
		err = runtime.DefaultUnstructuredConverter.FromUnstructured(content, obj)
	}
	if err != nil {
		return obj, []decode.Finding{{Rule: decode.WrongType, Message: err.Error()}}
	}
	return obj, nil
}

func (c hostCodec) DecodeStored(env defaults.Env, stored runtime.Object) (runtime.Object, []decode.Finding) {
	obj, findings := c.Decode(env, stored)
	c.Default(env, obj)
	return obj, findings
}

func (c hostCodec) Default(_ defaults.Env, obj runtime.Object) {
	c.scheme.GetObjectDefaulter().Default(obj)
}

func (c hostCodec) ToHub(obj runtime.Object) (runtime.Object, error) {
	if _, ok := obj.(runtime.Unstructured); ok { // it has no internal version
		return obj, nil
	}
	return c.scheme.GetObjectConvertor().ConvertToVersion(obj, schema.GroupVersion{Group: c.kind.Group, Version: runtime.APIVersionInternal})
}

func (c hostCodec) FromHub(hub runtime.Object) (runtime.Object, error) {
	return c.scheme.GetObjectConvertor().ConvertToVersion(hub, c.kind.GroupVersion())
}

func (hostCodec) Encode(_ defaults.Env, obj runtime.Object) (map[string]any, error) {
	return runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
}

// Prune has nothing to remove, since the host's types are the same in every release.
func (hostCodec) Prune(defaults.Env, runtime.Object) []decode.Finding { return nil }

// StoredSize leaves the limit to the host's storage.
func (hostCodec) StoredSize(runtime.Object, int) int { return 0 }
