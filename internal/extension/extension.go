// Package extension is the contract between the root package and package crd,
// which lets the one use the other without linking it.
package extension

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"

	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/ownership"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
)

// A Query asks for the kind of an object.
type Query struct {
	Env         defaults.Env
	Object      runtime.Object
	Subresource string
}

// A Kind is one version of a kind, as one cluster serves it. Its methods take
// objects of the type that New returns, unless they say otherwise.
type Kind interface {
	ownership.Kind
	// Strategy returns the steps of a write.
	Strategy() strategy.Kind
	// Deprecation returns the warning for every request in this version, or "".
	Deprecation() string
	// Decode returns a copy of an object as it was sent, typed or unstructured.
	Decode(sent runtime.Object) (runtime.Object, []decode.Finding)
	// ReadStored returns a copy of a stored object, typed or unstructured and in
	// any version, as the server would read it in this one.
	ReadStored(old runtime.Object) (runtime.Object, error)
	// Export takes over an object, and returns it as a type that callers know.
	Export(obj runtime.Object) runtime.Object
}

// A Scalable is a [Kind] that may have the scale subresource.
type Scalable interface {
	// Replicas fails if the fields that the subresource shows have the wrong types.
	Replicas(obj runtime.Object) (Replicas, error)
}

// Replicas is what the scale subresource shows of one object.
type Replicas struct {
	Wanted, Observed int32
	Selector         string
	// Set changes the wanted number in the object.
	Set func(wanted int32)
	// Paths says where each version of the kind has that number.
	Paths managedfields.ResourcePathMappings
}

// A NotServedError says why a kind that an extension knows has no endpoint.
type NotServedError struct{ Rule, Field, Value, Message string }

func (e *NotServedError) Error() string { return e.Message }
