package strategy

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/validation"
)

// A Kind is a [Strategy] whose type is only known at run time. Every object
// given to it must be of the type that New returns.
type Kind interface {
	// New returns an empty object of the kind.
	New() runtime.Object
	// Namespaced reports whether objects of the kind belong to a namespace.
	Namespaced() bool
	// Write is [Strategy.Update], or [Strategy.Create] if old is nil, of an
	// object that has the defaults of the version that it was sent in.
	Write(req validation.Request, obj, old runtime.Object) validation.Report
	// Replicas returns the replicas of an object, if its kind has the scale subresource.
	Replicas(obj runtime.Object) (replicas Replicas, ok bool)
}

// New implements [Kind].
func (s *Strategy[T]) New() runtime.Object { return any(new(T)).(runtime.Object) }

// Namespaced implements [Kind].
func (s *Strategy[T]) Namespaced() bool { return !s.ClusterScoped }

// Write implements [Kind].
func (s *Strategy[T]) Write(req validation.Request, obj, old runtime.Object) validation.Report {
	stored, _ := any(old).(*T)
	return validation.Run(req, s.write, any(obj).(*T), stored)
}
