// Package builtin is the table of the strategies of all built-in kinds.
package builtin

import (
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/strategy"
)

// All returns the strategy of every built-in kind.
func All() []strategy.Kind {
	return slices.Concat(networkKinds, deviceKinds, podKinds, storageKinds, workloadKinds, admissionKinds, clusterKinds)
}

// For returns the strategy that is written for an object's Go type, or nil.
// Most kinds have one only for their hub version.
func For(obj runtime.Object) strategy.Kind { return byType()[reflect.TypeOf(obj)] }

var byType = sync.OnceValue(func() map[reflect.Type]strategy.Kind {
	kinds := map[reflect.Type]strategy.Kind{}
	for _, kind := range All() {
		kinds[reflect.TypeOf(kind.New())] = kind
	}
	return kinds
})
