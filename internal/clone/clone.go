// Package clone copies the typed objects that a caller hands in. That is the
// largest single cost of a request, so it is done by generated code, in one walk.
package clone

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/decode"
)

//go:generate go run -C ../../hack ./cmd/clone

// AsSent returns a deep copy of a typed object, without the empty lists and
// maps that a client would leave out of its request.
func AsSent(obj runtime.Object) runtime.Object {
	if copied := hub(obj); copied != nil {
		return copied
	}
	return inTwoWalks(obj)
}

func inTwoWalks(obj runtime.Object) runtime.Object {
	obj = obj.DeepCopyObject()
	decode.OmitEmpty(obj)
	return obj
}

// slice is slices.Clone without the detour through append, which rounds the capacity up.
func slice[S ~[]E, E any](s S) S {
	if s == nil {
		return nil
	}
	copied := make(S, len(s))
	copy(copied, s)
	return copied
}

// resourceList is the list's DeepCopy, without hashing each name again. Few quantities point at any memory.
func resourceList(list corev1.ResourceList) corev1.ResourceList {
	copied := maps.Clone(list)
	for name, quantity := range list {
		if own := quantity.DeepCopy(); own != quantity {
			copied[name] = own
		}
	}
	return copied
}
