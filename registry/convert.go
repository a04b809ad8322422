package registry

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/types/defaults"
)

// This file moves objects between the versions of a kind. Each method takes its object over.

// From returns an object of another version in this one.
func (v *Version) From(other *Version, obj runtime.Object) (_ runtime.Object, err error) {
	if other == v {
		return obj, nil
	}
	if obj, err = other.ToHub(obj); err != nil {
		return nil, err
	}
	return v.FromHub(obj)
}

// ToStrategy returns an object of any version as the strategy of this one wants it.
func (v *Version) ToStrategy(env defaults.Env, from *Version, obj runtime.Object) (_ runtime.Object, err error) {
	switch {
	case v.ViaHub:
		obj, err = from.ToHub(obj)
	case from == v:
		return obj, nil
	default:
		if obj, err = v.From(from, obj); err == nil {
			v.Prune(env, obj)
		}
	}
	if err == nil && v.Kind.hubDefaults != nil {
		v.Kind.hubDefaults(env, obj)
	}
	return obj, err
}

// FromStrategy is the reverse of [Version.ToStrategy].
func (v *Version) FromStrategy(obj runtime.Object) (_ runtime.Object, err error) {
	if v.ViaHub {
		if obj, err = v.FromHub(obj); err != nil {
			return nil, err
		}
	}
	// Every codec's objects embed TypeMeta, whose own method would join the apiVersion anew.
	*obj.GetObjectKind().(*metav1.TypeMeta) = metav1.TypeMeta{APIVersion: v.APIVersion, Kind: v.GVK.Kind}
	return obj, nil
}

// ToClient is [Version.FromStrategy] with the defaults that only this version has.
func (v *Version) ToClient(env defaults.Env, obj runtime.Object) (runtime.Object, error) {
	obj, err := v.FromStrategy(obj)
	if err == nil && v.ViaHub {
		v.Default(env, obj) // a conversion does not know the release
	}
	return obj, err
}

// ToStorage returns an object that the strategy has accepted as it is stored,
// and as a client of this version reads it back. The two may be the same.
func (v *Version) ToStorage(env defaults.Env, obj runtime.Object) (stored, read runtime.Object, err error) {
	storage := v.Storage
	if storage == nil || storage == v {
		obj, err = v.ToClient(env, obj)
		return obj, obj, err
	}
	if !v.ViaHub {
		if obj, err = storage.ToStrategy(env, v, obj); err != nil {
			return nil, nil, err
		}
		storage.Default(env, obj)
	}
	if stored, err = storage.ToClient(env, obj); err != nil {
		return nil, nil, err
	}
	if read, err = v.ToStrategy(env, storage, stored.DeepCopyObject()); err != nil {
		return nil, nil, err
	}
	read, err = v.ToClient(env, read)
	return stored, read, err
}

// ConversionFailed is the [*Error] for a conversion that has refused an object.
func ConversionFailed(code int32, from, to schema.GroupVersionKind, cause error) error {
	return &Error{Code: code, Rule: "convert.failed", Field: "apiVersion", Value: from.GroupVersion().String(),
		Message: fmt.Sprintf("the %s cannot be converted from %s to %s: %v", from.Kind, from.Version, to.Version, cause)}
}
