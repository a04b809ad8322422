package apiserver

import (
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types/defaults"
)

// addOtherVersions gives the versions of a kind that the scheme knows their defaults, and
// their conversions to and from the one that the server works in.
func addOtherVersions(scheme *runtime.Scheme, own *registry.Version, env defaults.Env) error {
	var errs []error
	for _, other := range own.Kind.Versions {
		if other != own && other.Codec != nil && scheme.Recognizes(other.GVK) {
			addDefaults(scheme, other.GVK, func(obj runtime.Object) { other.Default(env, obj) })
			errs = append(errs, addConversion(scheme, own, other), addConversion(scheme, other, own))
		}
	}
	return errors.Join(errs...)
}

// addDefaults covers a version's objects and, if the scheme has it, their list.
func addDefaults(scheme *runtime.Scheme, version schema.GroupVersionKind, setDefaults func(runtime.Object)) {
	if obj, err := scheme.New(version); err == nil {
		scheme.AddTypeDefaultingFunc(obj, func(obj any) { setDefaults(obj.(runtime.Object)) })
	}
	if list, err := scheme.New(listOf(version)); err == nil {
		scheme.AddTypeDefaultingFunc(list, func(list any) {
			// This fails only for a type without items, which has nothing to default.
			_ = meta.EachListItem(list.(runtime.Object), func(item runtime.Object) error {
				setDefaults(item)
				return nil
			})
		})
	}
}

// addConversion covers a version's objects and, if the scheme has them, their lists.
func addConversion(scheme *runtime.Scheme, from, to *registry.Version) error {
	convert := func(in runtime.Object) runtime.Object {
		out := to.FromHub(from.ToHub(in.DeepCopyObject()))
		out.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{}) // the scheme sets it, except on a list's items
		return out
	}
	err := scheme.AddConversionFunc(from.New(), to.New(), func(in, out any, _ conversion.Scope) error {
		reflect.ValueOf(out).Elem().Set(reflect.ValueOf(convert(in.(runtime.Object))).Elem())
		return nil
	})
	fromList, toList := listOf(from.GVK), listOf(to.GVK)
	if err != nil || !scheme.Recognizes(fromList) || !scheme.Recognizes(toList) {
		return err
	}
	known := scheme.AllKnownTypes()
	return scheme.AddConversionFunc(reflect.New(known[fromList]).Interface(), reflect.New(known[toList]).Interface(), func(in, out any, _ conversion.Scope) error {
		items, err := meta.ExtractList(in.(runtime.Object))
		if err != nil {
			return err
		}
		for i := range items {
			items[i] = convert(items[i])
		}
		reflect.ValueOf(out).Elem().FieldByName("ListMeta").Set(reflect.ValueOf(in).Elem().FieldByName("ListMeta"))
		return meta.SetList(out.(runtime.Object), items)
	})
}
