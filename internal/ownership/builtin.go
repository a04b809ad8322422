package ownership

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// Builtin returns a version of a built-in kind, as one cluster has it.
func Builtin(env defaults.Env, api types.API, version *types.Kind) Kind {
	return builtin{version, env, api, apimodel.For(env.Gates.Release())}
}

type builtin struct {
	*types.Kind
	env   defaults.Env
	api   types.API
	model *apimodel.Model
}

func (b builtin) Default(obj runtime.Object) { b.Kind.Default(b.env, obj) }

// version returns a version of the kind. The server forgets the owners in one
// that it does not serve, and sees no link between the two groups of Event.
func (b builtin) version(v schema.GroupVersion) (*types.Kind, error) {
	gvk := v.WithKind(b.GroupVersionKind().Kind)
	if gvk == b.GroupVersionKind() {
		return b.Kind, nil
	}
	if _, err := b.api.Resource(gvk); err == nil && v.Group == b.GroupVersionKind().Group && types.KindNamed(gvk) != nil {
		return types.KindNamed(gvk), nil
	}
	return nil, runtime.NewNotRegisteredErrForKind("kubevet", gvk)
}

func (b builtin) Convert(obj runtime.Object, to schema.GroupVersion) (runtime.Object, error) {
	target, err := b.version(to)
	if err != nil {
		return nil, err
	}
	if content, ok := obj.(runtime.Unstructured); ok {
		source, err := b.version(obj.GetObjectKind().GroupVersionKind().GroupVersion())
		if err != nil {
			return nil, err
		}
		obj = source.New()
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content.UnstructuredContent(), obj); err != nil {
			return nil, err
		}
	}
	if source := types.KindOf(obj); source != nil && source != target {
		obj = target.FromHub(source.ToHub(obj.DeepCopyObject()))
	}
	obj.GetObjectKind().SetGroupVersionKind(target.GroupVersionKind())
	return obj, nil
}

func (b builtin) Typed(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	gvk := obj.GetObjectKind().GroupVersionKind()
	t, err := b.model.MergeType(apimodel.NameOf(gvk))
	if err != nil {
		return nil, err
	}
	if content, ok := obj.(runtime.Unstructured); ok {
		return t.FromUnstructured(content.UnstructuredContent(), opts...)
	}
	if b.model.Release() == featuregates.Newest {
		return t.FromStructured(obj, opts...)
	}
	content, err := b.model.Encode(gvk, obj)
	if err != nil {
		return nil, err
	}
	return t.FromUnstructured(content, opts...)
}

func (b builtin) ResetFields(subresource string) map[fieldpath.APIVersion]*fieldpath.Set {
	resets := map[fieldpath.APIVersion]*fieldpath.Set{}
	for _, version := range append(types.Kinds(), b.Kind) {
		if gvk := version.GroupVersionKind(); gvk.Kind == b.GroupVersionKind().Kind {
			resets[fieldpath.APIVersion(gvk.GroupVersion().String())] = strategy.ResetFields(b.model.Release(), gvk, subresource)
		}
	}
	return resets
}
