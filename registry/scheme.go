package registry

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/kube/schemeconv"
	"github.com/kubevet/kubevet/registry/internal/typeschema"
	"github.com/kubevet/kubevet/types/defaults"
)

// A List is a list of a defined kind, for a type that has none of its own. T is the kind's struct.
type List[T any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []T `json:"items"`
}

// DeepCopyObject implements [runtime.Object].
func (l *List[T]) DeepCopyObject() runtime.Object {
	out := &List[T]{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy(), Items: slices.Clone(l.Items)}
	for i := range out.Items {
		out.Items[i] = *any(any(&l.Items[i]).(runtime.Object).DeepCopyObject()).(*T)
	}
	return out
}

// OpenAPIModelName returns the name of the list's definition.
func (List[T]) OpenAPIModelName() string { return typeschema.Name(reflect.TypeFor[T]()) + "List" }

// AddToScheme gives a scheme each version of a defined kind with its defaults and
// conversions, and a [List] of it unless the scheme has a list already.
func (k *Kind) AddToScheme(scheme *runtime.Scheme) error {
	if err := k.Err(); err != nil {
		return err
	}
	for _, v := range k.Versions {
		if v.newList == nil {
			return fmt.Errorf("%s was not made by Define; call its own package's AddToScheme", k.GroupKind)
		}
		if other, known := scheme.AllKnownTypes()[v.GVK]; known && reflect.PointerTo(other) != reflect.TypeOf(v.New()) {
			return fmt.Errorf("the scheme has %s for %s %s, so it cannot have %T", other, v.APIVersion, k.Kind, v.New())
		}
		if scheme.AddKnownTypeWithName(v.GVK, v.New()); !scheme.Recognizes(v.listKind()) {
			scheme.AddKnownTypeWithName(v.listKind(), v.newList())
		}
		if !scheme.Recognizes(v.GVK.GroupVersion().WithKind("ListOptions")) {
			metav1.AddToGroupVersion(scheme, v.GVK.GroupVersion())
		}
	}
	return k.Versions[0].AddConversions(scheme, defaults.Env{})
}

func (v *Version) listKind() schema.GroupVersionKind {
	return v.GVK.GroupVersion().WithKind(v.Kind.ListKind)
}

// AddConversions gives each version of the kind that a scheme has its defaults, and
// its conversions to and from v. That goes for their lists too, if the scheme has them.
func (v *Version) AddConversions(scheme *runtime.Scheme, env defaults.Env) error {
	var errs []error
	for _, other := range v.Kind.Versions {
		// A spoke that calls this very scheme must not be called by it in turn.
		if t, ok := other.Codec.(*definedType); other.Codec == nil || !scheme.Recognizes(other.GVK) || ok && t.spoke.scheme == scheme {
			continue
		}
		schemeconv.AddDefaults(scheme, other.GVK, func(obj runtime.Object) { other.Default(env, obj) })
		if other == v {
			continue
		}
		errs = append(errs,
			schemeconv.AddConversion(scheme, v.GVK, other.GVK, func(obj runtime.Object) (runtime.Object, error) { return other.From(v, obj) }),
			schemeconv.AddConversion(scheme, other.GVK, v.GVK, func(obj runtime.Object) (_ runtime.Object, err error) {
				if obj, err = v.From(other, obj); err == nil && v.Kind.hubDefaults != nil {
					v.Kind.hubDefaults(env, obj)
				}
				return obj, err
			}))
	}
	return errors.Join(errs...)
}
