// Package schemeconv converts between the Go types of a kind's versions in the ways
// that a scheme offers, and teaches a scheme conversions and defaults.
package schemeconv

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A hub is controller-runtime's conversion.Hub, which is not imported so that no program has to link it.
type hub interface {
	runtime.Object
	Hub()
}

// Convert fills out, which is empty, from in. It uses controller-runtime's ConvertTo and
// ConvertFrom methods if the kind has a hub, and else the scheme's functions, which
// may lead through an internal version.
func Convert(scheme *runtime.Scheme, in, out runtime.Object) error {
	kinds, _, err := scheme.ObjectKinds(in)
	if err != nil {
		return err
	}
	kind := kinds[0].GroupKind()
	if center := hubOf(scheme, kind); center != nil {
		return throughHub(in, center, out)
	}
	err = scheme.Convert(in, out, nil)
	if internal, none := scheme.New(kind.WithVersion(runtime.APIVersionInternal)); IsMissing(err) && none == nil {
		if err = scheme.Convert(in, internal, nil); err == nil {
			err = scheme.Convert(internal, out, nil)
		}
	}
	return err
}

var errNoMethod = errors.New("needs the methods ConvertTo and ConvertFrom")

// IsMissing reports whether [Convert] failed because there is no such conversion.
// apimachinery has no value or type for that error.
func IsMissing(err error) bool {
	return errors.Is(err, errNoMethod) || err != nil && strings.HasSuffix(err.Error(), "unknown conversion")
}

func hubOf(scheme *runtime.Scheme, kind schema.GroupKind) hub {
	for _, version := range scheme.VersionsForGroupKind(kind) {
		obj, _ := scheme.New(version.WithKind(kind.Kind)) // it is known
		if center, ok := obj.(hub); ok {
			return center
		}
	}
	return nil
}

func throughHub(in, center, out runtime.Object) error {
	if _, given := in.(hub); given {
		return FromHub(in, out)
	} else if _, wanted := out.(hub); wanted {
		return ToHub(in, out)
	} else if err := ToHub(in, center); err != nil {
		return err
	}
	return FromHub(center, out)
}

// ToHub calls a spoke's ConvertTo.
func ToHub(spoke, center runtime.Object) error {
	return call(spoke, reflect.ValueOf(spoke).MethodByName("ConvertTo"), center)
}

// FromHub calls a spoke's ConvertFrom.
func FromHub(center, spoke runtime.Object) error {
	return call(spoke, reflect.ValueOf(spoke).MethodByName("ConvertFrom"), center)
}

func call(spoke runtime.Object, method reflect.Value, center runtime.Object) error {
	if !method.IsValid() || method.Type().NumIn() != 1 || method.Type().NumOut() != 1 || !reflect.TypeOf(center).AssignableTo(method.Type().In(0)) {
		return fmt.Errorf("%T %w that take a %T", spoke, errNoMethod, center)
	}
	err, _ := method.Call([]reflect.Value{reflect.ValueOf(center)})[0].Interface().(error)
	return err
}
