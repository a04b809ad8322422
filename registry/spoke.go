package registry

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/kube/schemeconv"
	"github.com/kubevet/kubevet/types/defaults"
)

// A Spoke is a further version of a defined kind: a Go type, and its conversions to
// and from the hub. A conversion gets an empty object that has the other's metadata
// already, and may take over what the other holds. The hub's defaults follow it.
type Spoke struct {
	name           string
	goType         reflect.Type
	newList        func() runtime.Object
	toHub, fromHub func(in, out runtime.Object) error
	setDefaults    func(defaults.Env, runtime.Object)
	scheme         *runtime.Scheme // that has the conversions and the defaults, or nil
	// takes reports whether the conversions can work with a hub of some type.
	takes   func(hub reflect.Type) bool
	mistake error
}

func newSpoke[V, H any](version string, toHub, fromHub func(in, out runtime.Object) error) Spoke {
	return Spoke{
		name: version, goType: reflect.TypeFor[V](), newList: func() runtime.Object { return &List[V]{} }, toHub: toHub, fromHub: fromHub,
		takes: func(hub reflect.Type) bool {
			return hub == reflect.TypeFor[H]() || reflect.PointerTo(hub).AssignableTo(reflect.TypeFor[H]())
		},
	}
}

// SpokeOf returns a version that two functions convert.
func SpokeOf[V, T any](version string, toHub func(from *V, to *T) error, fromHub func(from *T, to *V) error) Spoke {
	s := newSpoke[V, T](version,
		func(in, out runtime.Object) error { return toHub(any(in).(*V), any(out).(*T)) },
		func(in, out runtime.Object) error { return fromHub(any(in).(*T), any(out).(*V)) })
	if toHub == nil || fromHub == nil {
		s.mistake = errors.New("a conversion is nil")
	}
	return s
}

// ConvertibleSpoke returns a version whose type has controller-runtime's methods
// ConvertTo and ConvertFrom: ConvertibleSpoke[v1alpha1.Widget]("v1alpha1").
func ConvertibleSpoke[V any](version string) Spoke {
	return newSpoke[V, any](version, schemeconv.ToHub, schemeconv.FromHub)
}

// SchemeSpoke returns a version that a scheme converts and defaults, as
// conversion-gen and defaulter-gen have it do. The scheme has to have both types by now.
func SchemeSpoke[V any](version string, scheme *runtime.Scheme) Spoke {
	convert := func(in, out runtime.Object) error { return schemeconv.Convert(scheme, in, out) }
	s := newSpoke[V, any](version, convert, convert)
	s.scheme, s.setDefaults = scheme, func(_ defaults.Env, obj runtime.Object) { scheme.Default(obj) }
	if scheme == nil {
		s.mistake = errors.New("its scheme is nil")
	}
	return s
}

func (s *Spoke) check(hub reflect.Type) error {
	embeds := func(meta reflect.Type, jsonName string) bool {
		f, ok := s.goType.FieldByName(meta.Name())
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		return ok && f.Anonymous && f.Type == meta && len(f.Index) == 1 && name == jsonName
	}
	err := s.mistake
	switch {
	case s.goType.Kind() != reflect.Struct:
		err = errors.New("it is no struct")
	case !embeds(reflect.TypeFor[metav1.TypeMeta](), ""):
		err = errors.New("it has to embed metav1.TypeMeta, with the tag `json:\",inline\"`")
	case !embeds(reflect.TypeFor[metav1.ObjectMeta](), "metadata"):
		err = errors.New("it has to embed metav1.ObjectMeta, with the tag `json:\"metadata\"`")
	case !reflect.PointerTo(s.goType).Implements(reflect.TypeFor[runtime.Object]()):
		err = errors.New("it needs a DeepCopyObject method")
	case reflect.TypeOf(s.new().DeepCopyObject()) != reflect.PointerTo(s.goType):
		err = errors.New("its DeepCopyObject returns another type")
	case !s.takes(hub):
		err = fmt.Errorf("its conversions do not take the hub, which is a %s", hub)
	}
	if err != nil {
		return fmt.Errorf("the type %s of version %s: %w", s.goType, s.name, err)
	}
	return nil
}

func (s *Spoke) new() runtime.Object { return reflect.New(s.goType).Interface().(runtime.Object) }
