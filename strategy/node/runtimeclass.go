// Package node holds the strategy of the node.k8s.io group.
package node

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/node/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/node"
)

// RuntimeClass is the strategy of a RuntimeClass.
var RuntimeClass = &strategy.Strategy[v1.RuntimeClass]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Rules:         rules.RuntimeClass,
	Transition:    rules.RuntimeClassTransition,
	Warnings:      warnings,
}

func warnings(c Cursor, class, _ *v1.RuntimeClass) {
	if class.Scheduling != nil {
		for key := range class.Scheduling.NodeSelector {
			workload.WarnRetiredNodeLabel(c.Field("scheduling").Field("nodeSelector"), key)
		}
	}
}
