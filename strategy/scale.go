package strategy

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Replicas is the part of an object that its scale subresource shows.
type Replicas struct {
	// Wanted points at the object's spec.replicas, which scaling sets. If that
	// is a plain int32, write Wanted: new(&obj.Spec.Replicas).
	Wanted **int32
	// Observed is its status.replicas.
	Observed int32
	// Selector selects the replicas.
	Selector *metav1.LabelSelector
}

// Replicas implements [Kind].
func (s *Strategy[T]) Replicas(obj runtime.Object) (replicas Replicas, ok bool) {
	if s.Scale == nil {
		return Replicas{}, false
	}
	return s.Scale(any(obj).(*T)), true
}
