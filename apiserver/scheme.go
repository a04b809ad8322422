package apiserver

import (
	"errors"
	"fmt"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/openapi"

	"github.com/kubevet/kubevet/internal/kube/schemeconv"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
)

// Register readies a scheme to serve a kind. The scheme must know T and its list
// already, as an AddToScheme function leaves it. T becomes the kind's internal
// version, and gets the strategy's defaults. The other versions of a built-in
// kind that the scheme knows get their defaults and conversions too.
func Register[T any](scheme *runtime.Scheme, steps *strategy.Strategy[T], env defaults.Env) error {
	kind, err := kindOf(scheme, steps)
	if err != nil {
		return err
	}
	kinds, _, _ := scheme.ObjectKinds(steps.New()) // kindOf has found them
	if err := addInternal(scheme, kind.WithVersion(kinds[0].Version)); err != nil {
		return err
	}
	if own := registry.Builtin().ByGoType(steps.New()); own != nil {
		err = own.AddConversions(scheme, env)
	}
	if steps.Default != nil {
		schemeconv.AddDefaults(scheme, kinds[0], func(obj runtime.Object) { steps.Default(env, any(obj).(*T)) })
	}
	return err
}

// addInternal makes the types of a version and of its list those of the internal version too.
func addInternal(scheme *runtime.Scheme, version schema.GroupVersionKind) error {
	internal := version.GroupKind().WithVersion(runtime.APIVersionInternal)
	obj, _ := scheme.New(version) // the caller has seen that it is there
	if other, err := scheme.New(internal); err == nil && reflect.TypeOf(other) != reflect.TypeOf(obj) {
		return fmt.Errorf("the scheme has %T as the internal version of %s, so it cannot have %T", other, version.GroupKind(), obj)
	}
	list, err := scheme.New(schemeconv.ListOf(version))
	if err != nil {
		return fmt.Errorf("the scheme has %s, but not %sList; add it first", version.GroupKind(), version.Kind)
	}
	scheme.AddKnownTypeWithName(internal, obj)
	scheme.AddKnownTypeWithName(schemeconv.ListOf(internal), list)
	addCommonTypes(scheme)
	return nil
}

// addCommonTypes adds the options, the Status and the discovery documents, which
// k8s.io/apiserver looks for in the core group whatever it serves.
func addCommonTypes(scheme *runtime.Scheme) {
	core := schema.GroupVersion{Version: "v1"}
	if !scheme.Recognizes(core.WithKind("ListOptions")) {
		metav1.AddToGroupVersion(scheme, core)
	}
}

// NewDefinitionNamer is the host's, but leaves the internal versions out of the
// OpenAPI documents. [Register] gives them the Go types of served versions.
func NewDefinitionNamer(scheme *runtime.Scheme) *openapi.DefinitionNamer {
	served := runtime.NewScheme()
	for gvk := range scheme.AllKnownTypes() {
		if obj, err := scheme.New(gvk); err == nil && gvk.Version != runtime.APIVersionInternal {
			served.AddKnownTypeWithName(gvk, obj)
		}
	}
	return openapi.NewDefinitionNamer(served)
}

// kindOf returns the name that a scheme has for a strategy's type.
func kindOf[T any](scheme *runtime.Scheme, steps *strategy.Strategy[T]) (schema.GroupKind, error) {
	if scheme == nil || steps == nil {
		return schema.GroupKind{}, errors.New("a scheme and a strategy are needed, and one is nil")
	}
	if !is[runtime.Object](new(T)) || !is[metav1.ObjectMetaAccessor](new(T)) {
		return schema.GroupKind{}, fmt.Errorf("%T cannot be served: it has to embed TypeMeta and ObjectMeta, and have a DeepCopyObject method", new(T))
	}
	kinds, _, err := scheme.ObjectKinds(steps.New())
	if err != nil {
		return schema.GroupKind{}, fmt.Errorf("the scheme does not know %T; call its package's AddToScheme first", new(T))
	}
	return kinds[0].GroupKind(), nil
}

// versionsOf returns the versions of a kind that a client can speak, in no order.
func versionsOf(scheme *runtime.Scheme, kind schema.GroupKind) (versions []schema.GroupVersionKind) {
	for gvk := range scheme.AllKnownTypes() {
		if gvk.GroupKind() == kind && gvk.Version != runtime.APIVersionInternal {
			versions = append(versions, gvk)
		}
	}
	return versions
}
