package types

import (
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/kubevet/kubevet/types/defaults"
)

// NewScheme returns a scheme of every version of every built-in kind, with the
// defaults of env's release and gates, and with conversions between any two
// versions of a kind.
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
	return scheme
}

func conversionFunc(from, to *Kind) conversion.ConversionFunc {
	return func(in, out any, _ conversion.Scope) error {
		converted := to.FromHub(from.ToHub(in.(runtime.Object).DeepCopyObject()))
		reflect.ValueOf(out).Elem().Set(reflect.ValueOf(converted).Elem())
		return nil
	}
}
