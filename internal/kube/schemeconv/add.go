package schemeconv

import (
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// ListOf returns the name of a kind's list.
func ListOf(kind schema.GroupVersionKind) schema.GroupVersionKind {
	kind.Kind += "List"
	return kind
}

// AddDefaults covers a version's objects and, if the scheme has it, their list.
func AddDefaults(scheme *runtime.Scheme, version schema.GroupVersionKind, setDefaults func(runtime.Object)) {
	if obj, err := scheme.New(version); err == nil {
		scheme.AddTypeDefaultingFunc(obj, func(obj any) { setDefaults(obj.(runtime.Object)) })
	}
	if list, err := scheme.New(ListOf(version)); err == nil {
		scheme.AddTypeDefaultingFunc(list, func(list any) {
			// This fails only for a type without items, which has nothing to default.
			_ = meta.EachListItem(list.(runtime.Object), func(item runtime.Object) error {
				setDefaults(item)
				return nil
			})
		})
	}
}

// AddConversion covers a version's objects and, if the scheme has them, their lists. Convert may take its object over.
func AddConversion(scheme *runtime.Scheme, from, to schema.GroupVersionKind, convert func(runtime.Object) (runtime.Object, error)) error {
	add := func(from, to schema.GroupVersionKind, fill func(in runtime.Object, out reflect.Value) error) error {
		known := scheme.AllKnownTypes()
		if known[from] == nil || known[to] == nil {
			return nil
		}
		return scheme.AddConversionFunc(reflect.New(known[from]).Interface(), reflect.New(known[to]).Interface(), func(in, out any, _ conversion.Scope) error {
			return fill(in.(runtime.Object).DeepCopyObject(), reflect.ValueOf(out).Elem())
		})
	}
	one := func(in runtime.Object, out reflect.Value) error {
		converted, err := convert(in)
		if err == nil {
			converted.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{}) // the scheme sets it, except on a list's items
			out.Set(reflect.ValueOf(converted).Elem())
		}
		return err
	}
	return errors.Join(add(from, to, one), add(ListOf(from), ListOf(to), func(in runtime.Object, out reflect.Value) error {
		items, err := meta.ExtractList(in)
		for i := 0; err == nil && i < len(items); i++ {
			converted := reflect.New(scheme.AllKnownTypes()[to])
			items[i], err = converted.Interface().(runtime.Object), one(items[i], converted.Elem())
		}
		if err != nil {
			return err
		}
		out.FieldByName("ListMeta").Set(reflect.ValueOf(in).Elem().FieldByName("ListMeta"))
		return meta.SetList(out.Addr().Interface().(runtime.Object), items)
	}))
}
