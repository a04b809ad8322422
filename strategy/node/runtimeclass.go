// Package node holds the strategy of the node.k8s.io group.
package node

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/node/v1"
	rules "github.com/kubevet/kubevet/validation/node"
)

// RuntimeClass is the strategy of a RuntimeClass.
var RuntimeClass = &strategy.Strategy[v1.RuntimeClass]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Rules:         rules.RuntimeClass,
	Transition:    rules.RuntimeClassTransition,
}
