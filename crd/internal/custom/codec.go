package custom

import (
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/types/defaults"
)

// This file makes a version a registry.Codec.

func (v *version) New() runtime.Object {
	r := &resource{Body: map[string]any{}}
	r.SetGroupVersionKind(v.gvk)
	return r
}

func (v *version) Decode(env defaults.Env, sent runtime.Object) (runtime.Object, []decode.Finding) {
	r, findings := v.decode(sent, env.Gates)
	if r == nil {
		return v.New(), findings
	}
	if err := v.checkLimits(r); err != nil {
		return v.New(), err.Findings
	}
	return r, findings
}

func (v *version) DecodeStored(env defaults.Env, stored runtime.Object) (runtime.Object, []decode.Finding) {
	obj, findings := v.Decode(env, stored)
	r := obj.(*resource)
	r.Generation = max(r.Generation, 1)
	v.setDefaults(r)
	return r, findings
}

func (v *version) Default(_ defaults.Env, obj runtime.Object) { v.setDefaults(obj.(*resource)) }

func (v *version) setDefaults(r *resource) { defaulting.Default(r.Body, v.shape()) }

func (v *version) Prune(_ defaults.Env, obj runtime.Object) []decode.Finding {
	return v.prune(obj.(*resource))
}

// ToHub and FromHub are the conversion strategy None, under which versions differ only in name.
func (v *version) ToHub(obj runtime.Object) runtime.Object { return obj }

func (v *version) FromHub(hub runtime.Object) runtime.Object {
	hub.GetObjectKind().SetGroupVersionKind(v.gvk)
	return hub
}

func (v *version) Encode(_ defaults.Env, obj runtime.Object) (map[string]any, error) {
	return obj.(*resource).UnstructuredContent(), nil
}

func (v *version) StoredSize(obj runtime.Object, limit int) int {
	content := obj.(*resource).UnstructuredContent()
	return decode.Measure(content).Length(content, limit)
}

// readBack gives an accepted resource what being stored and read again does to
// it: it loses what the storage version cannot hold, and gains that one's defaults.
func (v *version) readBack(r *resource) {
	storage := v.storageVersion()
	if storage != v {
		storage.prune(r)
		defer v.prune(r)
	} else {
		// Only an apply brings embedded metadata that is not in its stored form yet.
		_ = objectmeta.Coerce(nil, r.Body, v.shape(), false, true) // it drops what is malformed, and so cannot fail
	}
	storage.setDefaults(r)
}

// storageVersion returns the version that a resource of v is stored in, or v if only a webhook could convert it.
func (v *version) storageVersion() *version {
	if d := v.definition; d.storage != nil && !d.Kind.NeedsWebhook {
		return d.storage
	}
	return v
}
