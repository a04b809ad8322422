package crd

import (
	"fmt"
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/crd/internal/apiservice"
	"github.com/kubevet/kubevet/crd/internal/definition"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
)

// A fixedKind is one of the two kinds of this package that every cluster
// serves, each in one version. It implements extension.Kind.
type fixedKind struct {
	env         defaults.Env
	gvk         schema.GroupVersionKind
	goType      reflect.Type
	strategy    strategy.Kind
	setDefaults func(defaults.Env, runtime.Object)
}

func definitionKind(env defaults.Env) fixedKind {
	return fixed(env, apiextensionsv1.SchemeGroupVersion, definition.Strategy)
}

func apiServiceKind(env defaults.Env) fixedKind {
	return fixed(env, apiregistrationv1.SchemeGroupVersion, apiservice.Strategy)
}

func fixed[T any](env defaults.Env, version schema.GroupVersion, s *strategy.Strategy[T]) fixedKind {
	return fixedKind{
		env: env, gvk: version.WithKind(reflect.TypeFor[T]().Name()), goType: reflect.TypeFor[*T](), strategy: s,
		setDefaults: func(env defaults.Env, obj runtime.Object) { s.Default(env, any(obj).(*T)) },
	}
}

func (k fixedKind) describes(obj runtime.Object) bool {
	if v := reflect.ValueOf(obj); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return false
	}
	if _, ok := obj.(runtime.Unstructured); ok {
		return obj.GetObjectKind().GroupVersionKind() == k.gvk
	}
	return reflect.TypeOf(obj) == k.goType
}

func (k fixedKind) GroupVersionKind() schema.GroupVersionKind { return k.gvk }
func (k fixedKind) Strategy() strategy.Kind                   { return k.strategy }
func (k fixedKind) Deprecation() string                       { return "" }
func (k fixedKind) New() runtime.Object                       { return k.strategy.New() }
func (k fixedKind) Default(obj runtime.Object)                { k.setDefaults(k.env, obj) }
func (k fixedKind) Export(obj runtime.Object) runtime.Object  { return obj }

func (k fixedKind) Decode(sent runtime.Object) (runtime.Object, []decode.Finding) {
	if content, ok := sent.(runtime.Unstructured); ok {
		obj := k.New()
		return obj, decode.Unstructured(content.UnstructuredContent(), obj, k.env.Gates)
	}
	obj := clone.Any(sent) // the DeepCopy of a schema leaves some of its fields shared
	return obj, decode.Prune(obj, k.env.Gates)
}

func (k fixedKind) ReadStored(old runtime.Object) (runtime.Object, error) {
	if !k.describes(old) {
		return nil, fmt.Errorf("the object is not a %s of %s", k.gvk.Kind, k.gvk.GroupVersion())
	}
	obj, findings := k.Decode(old)
	for _, f := range findings {
		if f.Rule == decode.WrongType {
			return nil, fmt.Errorf("%s: %s", f.Path, f.Message)
		}
	}
	k.Default(obj)
	obj.GetObjectKind().SetGroupVersionKind(k.gvk)
	return obj, nil
}

func (k fixedKind) Convert(obj runtime.Object, to schema.GroupVersion) (runtime.Object, error) {
	if to != k.gvk.GroupVersion() {
		return nil, runtime.NewNotRegisteredErrForKind("kubevet", to.WithKind(k.gvk.Kind))
	}
	if content, ok := obj.(runtime.Unstructured); ok {
		obj = k.New()
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content.UnstructuredContent(), obj); err != nil {
			return nil, err
		}
	}
	obj.GetObjectKind().SetGroupVersionKind(k.gvk)
	return obj, nil
}

func (k fixedKind) Typed(obj runtime.Object, opts ...typed.ValidationOptions) (*typed.TypedValue, error) {
	t, err := apimodel.For(k.env.Gates.Release()).MergeType(apimodel.NameOf(k.gvk))
	if err != nil {
		return nil, err
	}
	if content, ok := obj.(runtime.Unstructured); ok {
		return t.FromUnstructured(content.UnstructuredContent(), opts...)
	}
	return t.FromStructured(obj, opts...)
}

func (k fixedKind) ResetFields(subresource string) map[fieldpath.APIVersion]*fieldpath.Set {
	return map[fieldpath.APIVersion]*fieldpath.Set{
		fieldpath.APIVersion(k.gvk.GroupVersion().String()): strategy.ResetFields(k.env.Gates.Release(), k.gvk, subresource),
	}
}
