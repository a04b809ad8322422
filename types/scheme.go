package types

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/version"

	"github.com/kubevet/kubevet/types/defaults"
)

// NewScheme returns a scheme of every version of every built-in kind and of its
// list, with the defaults of env's release and gates, and with conversions
// between any two versions of a kind. A group prefers its most stable version.
func NewScheme(env defaults.Env) *runtime.Scheme {
	scheme := runtime.NewScheme()
	for _, kind := range index().all {
		if version := kind.gvk.GroupVersion(); !scheme.IsVersionRegistered(version) {
			metav1.AddToGroupVersion(scheme, version)
		}
		scheme.AddKnownTypeWithName(kind.gvk, kind.New())
		scheme.AddTypeDefaultingFunc(kind.New(), func(obj any) { kind.Default(env, obj.(runtime.Object)) })
		for _, other := range index().all {
			if other != kind && other.hub == kind.hub {
				utilruntime.Must(scheme.AddConversionFunc(kind.New(), other.New(), conversionFunc(kind, other)))
			}
		}
	}
	utilruntime.Must(addLists(scheme))
	for _, kind := range index().all {
		scheme.AddTypeDefaultingFunc(newList(scheme, kind), func(list any) {
			utilruntime.Must(meta.EachListItem(list.(runtime.Object), func(item runtime.Object) error {
				kind.Default(env, item)
				return nil
			}))
		})
		for _, other := range index().all {
			if other != kind && other.hub == kind.hub {
				utilruntime.Must(scheme.AddConversionFunc(newList(scheme, kind), newList(scheme, other), listConversionFunc(kind, other)))
			}
		}
	}
	preferStableVersions(scheme)
	return scheme
}

func preferStableVersions(scheme *runtime.Scheme) {
	groups := map[string][]schema.GroupVersion{}
	for _, gv := range scheme.PrioritizedVersionsAllGroups() {
		groups[gv.Group] = append(groups[gv.Group], gv)
	}
	for _, versions := range groups {
		slices.SortFunc(versions, func(a, b schema.GroupVersion) int {
			return version.CompareKubeAwareVersionStrings(b.Version, a.Version)
		})
		utilruntime.Must(scheme.SetVersionPriority(versions...))
	}
}

func newList(scheme *runtime.Scheme, kind *Kind) runtime.Object {
	list, err := scheme.New(kind.gvk.GroupVersion().WithKind(kind.gvk.Kind + "List"))
	utilruntime.Must(err)
	return list
}

func conversionFunc(from, to *Kind) conversion.ConversionFunc {
	return func(in, out any, _ conversion.Scope) error {
		converted := to.FromHub(from.ToHub(in.(runtime.Object).DeepCopyObject()))
		reflect.ValueOf(out).Elem().Set(reflect.ValueOf(converted).Elem())
		return nil
	}
}

func listConversionFunc(from, to *Kind) conversion.ConversionFunc {
	return func(in, out any, _ conversion.Scope) error {
		list := in.(runtime.Object).DeepCopyObject()
		items, err := meta.ExtractList(list)
		if err != nil {
			return err
		}
		for i, item := range items {
			unnamed := item.GetObjectKind().GroupVersionKind().Empty() // as the server writes an item
			if items[i] = to.FromHub(from.ToHub(item)); unnamed {
				items[i].GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
			}
		}
		*listMetaOf(out) = *listMetaOf(list)
		return meta.SetList(out.(runtime.Object), items)
	}
}

func listMetaOf(list any) *metav1.ListMeta {
	return list.(metav1.ListMetaAccessor).GetListMeta().(*metav1.ListMeta)
}
