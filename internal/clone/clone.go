// Package clone copies the typed objects that a caller hands in. That is the
// largest single cost of a request, so it is done by generated code, in one walk.
package clone

import (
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
