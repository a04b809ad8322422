package types

import (
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/internal/convert"
)

// A Kind is one version of a built-in kind: its Go type, its defaults, and its
// way to the hub, which is the version that the kind's rules are written for.
type Kind struct {
	gvk         schema.GroupVersionKind
	goType, hub reflect.Type
	setDefaults func(defaults.Env, runtime.Object)
	toHub       func(runtime.Object) runtime.Object
	fromHub     func(runtime.Object) runtime.Object
}

// GroupVersionKind returns the name of the kind and version.
func (k *Kind) GroupVersionKind() schema.GroupVersionKind { return k.gvk }

// New returns an empty object of this version.
func (k *Kind) New() runtime.Object { return reflect.New(k.goType.Elem()).Interface().(runtime.Object) }

// Hub returns the kind's hub version, which may be k itself.
func (k *Kind) Hub() *Kind { return index().byType[k.hub] }

// Default fills in, in place, what an object of this version leaves out.
func (k *Kind) Default(env defaults.Env, obj runtime.Object) {
	if k.setDefaults != nil {
		k.setDefaults(env, obj)
	}
}

// ToHub converts an object of this version to the hub. It takes the object
// over: the result may be the same one, or share memory with it.
func (k *Kind) ToHub(obj runtime.Object) runtime.Object {
	if k.toHub != nil {
		obj = k.toHub(obj)
		obj.GetObjectKind().SetGroupVersionKind(k.Hub().gvk)
	}
	return obj
}

// FromHub is the reverse of [Kind.ToHub].
func (k *Kind) FromHub(obj runtime.Object) runtime.Object {
	if k.fromHub != nil {
		obj = k.fromHub(obj)
		obj.GetObjectKind().SetGroupVersionKind(k.gvk)
	}
	return obj
}

// Kinds returns every version of every built-in kind.
func Kinds() []*Kind { return slices.Clone(index().all) }

// KindNamed returns a version of a built-in kind, or nil.
func KindNamed(gvk schema.GroupVersionKind) *Kind { return index().byName[gvk] }

// KindOf returns the kind whose Go type an object has, or nil.
func KindOf(obj runtime.Object) *Kind { return index().byType[reflect.TypeOf(obj)] }

type kindIndex struct {
	all    []*Kind
	byName map[schema.GroupVersionKind]*Kind
	byType map[reflect.Type]*Kind
}

var index = sync.OnceValue(func() *kindIndex {
	index := &kindIndex{all: table(), byName: map[schema.GroupVersionKind]*Kind{}, byType: map[reflect.Type]*Kind{}}
	for _, kind := range index.all {
		index.byName[kind.gvk], index.byType[kind.goType] = kind, kind
	}
	return index
})

// The functions below are the words of the table.

// in names the kinds of one API version after their Go types.
func in(version schema.GroupVersion, kinds ...*Kind) []*Kind {
	for _, kind := range kinds {
		kind.gvk = version.WithKind(kind.goType.Elem().Name())
	}
	return kinds
}

// hub is the hub version of a kind. Its defaults may be nil.
func hub[T any](setDefaults func(defaults.Env, *T)) *Kind {
	kind := &Kind{goType: reflect.TypeFor[*T](), hub: reflect.TypeFor[*T]()}
	if setDefaults != nil {
		kind.setDefaults = func(env defaults.Env, obj runtime.Object) { setDefaults(env, any(obj).(*T)) }
	}
	return kind
}

// spoke is any other version.
func spoke[T, Hub any](setDefaults func(defaults.Env, *T), toHub func(*T) *Hub, fromHub func(*Hub) *T) *Kind {
	kind := hub(setDefaults)
	kind.hub = reflect.TypeFor[*Hub]()
	kind.toHub = func(obj runtime.Object) runtime.Object { return any(toHub(any(obj).(*T))).(runtime.Object) }
	kind.fromHub = func(obj runtime.Object) runtime.Object { return any(fromHub(any(obj).(*Hub))).(runtime.Object) }
	return kind
}

// twin is a spoke that has the shape and the defaults of its hub.
func twin[T, Hub any](hubDefaults func(defaults.Env, *Hub)) *Kind {
	var setDefaults func(defaults.Env, *T)
	if hubDefaults != nil {
		setDefaults = func(env defaults.Env, obj *T) {
			asHub := convert.Alike[Hub](obj)
			hubDefaults(env, asHub)
			*obj = *convert.Alike[T](asHub)
		}
	}
	return spoke(setDefaults, convert.Alike[Hub, T], convert.Alike[T, Hub])
}
