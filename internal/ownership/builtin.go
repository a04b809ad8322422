package ownership

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/apimodel"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

// Builtin returns a version of a built-in kind, as the release of env has it.
func Builtin(env defaults.Env, version *types.Kind) Kind {
	return builtin{version, env, apimodel.For(env.Gates.Release())}
}

type builtin struct {
	*types.Kind
	env   defaults.Env
	model *apimodel.Model
}

func (b builtin) Default(obj runtime.Object) { b.Kind.Default(b.env, obj) }

// version returns another version of the kind, if the release has it.
func (b builtin) version(v schema.GroupVersion) (*types.Kind, error) {
	gvk := v.WithKind(b.GroupVersionKind().Kind)
	if gvk == b.GroupVersionKind() {
		return b.Kind, nil
	}
	served := slices.ContainsFunc(b.model.Endpoints(v.String()), func(e apimodel.Endpoint) bool { return e.Kind == gvk })
	if other := types.KindNamed(gvk); served && other != nil && other.Hub() == b.Hub() {
		return other, nil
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
