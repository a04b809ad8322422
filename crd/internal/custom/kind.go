package custom

import (
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/strategy"
)

// A kind is a version as one cluster serves it. It implements extension.Kind.
type kind struct {
	*version
	gates featuregates.Set
}

func (k kind) GroupVersionKind() schema.GroupVersionKind { return k.gvk }
func (k kind) Strategy() strategy.Kind                   { return k.strategy }
func (k kind) Default(obj runtime.Object)                { k.setDefaults(obj.(*resource)) }

func (k kind) New() runtime.Object {
	r := &resource{Body: map[string]any{}}
	r.SetGroupVersionKind(k.gvk)
	return r
}

func (k kind) Export(obj runtime.Object) runtime.Object {
	return &unstructured.Unstructured{Object: obj.(*resource).UnstructuredContent()}
}

func (k kind) Deprecation() string {
	switch {
	case !k.source.Deprecated:
		return ""
	case k.source.DeprecationWarning != nil:
		return *k.source.DeprecationWarning
	}
	message := fmt.Sprintf("%s %s has been deprecated by its definition", k.gvk.GroupVersion(), k.gvk.Kind)
	if successor := k.definition.successor(k.version); successor != k.version {
		message += "; move to " + successor.gvk.GroupVersion().String()
	}
	return message
}

func (k kind) Decode(sent runtime.Object) (runtime.Object, []decode.Finding) {
	return k.decode(sent, k.gates)
}

func (k kind) ReadStored(old runtime.Object) (runtime.Object, error) {
	gvk := old.GetObjectKind().GroupVersionKind()
	from := k.definition.version(gvk.Version)
	switch {
	case gvk.GroupKind() != k.gvk.GroupKind() || from == nil:
		return nil, fmt.Errorf("it is not in any version of %s", k.gvk.GroupKind())
	case from != k.version && k.definition.needsWebhook():
		return nil, fmt.Errorf("only the definition's webhook can convert it from %s to %s", gvk.Version, k.gvk.Version)
	}
	r, findings := from.decode(old, k.gates)
	for _, f := range findings {
		if f.Rule == decode.WrongType {
			return nil, fmt.Errorf("%s: %s", f.Path, f.Message)
		}
	}
	r.Generation = max(r.Generation, 1)
	from.setDefaults(r)
	k.adopt(r)
	return r, nil
}

func (v *version) setDefaults(r *resource) { defaulting.Default(r.Body, v.shape()) }

// adopt converts a resource to v as the conversion strategy None does.
func (v *version) adopt(r *resource) {
	if r.GroupVersionKind() != v.gvk {
		r.SetGroupVersionKind(v.gvk)
		v.prune(r)
	}
}

// readBack gives an accepted resource what being stored and read again does to
// it: it loses what the storage version cannot hold, and gains that one's defaults.
func (v *version) readBack(r *resource) {
	storage := v.definition.storage
	if storage == nil || v.definition.needsWebhook() {
		storage = v
	}
	storage.adopt(r)
	storage.setDefaults(r)
	v.adopt(r)
}
