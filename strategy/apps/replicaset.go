package apps

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/apps/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/apps"
)

// ReplicaSet is the strategy of a ReplicaSet.
var ReplicaSet = &strategy.Strategy[v1.ReplicaSet]{
	Default: v1.DefaultReplicaSet,
	Status: &strategy.Status[v1.ReplicaSet]{
		Copy:  func(to, from *v1.ReplicaSet) { to.Status = from.Status },
		Rules: rules.ReplicaSetStatus,
	},
	Gates: func(c Cursor, set *v1.ReplicaSet) {
		workload.PodTemplateGates(c.Field("spec").Field("template"), &set.Spec.Template)
		Gated(c.Field("status").Field("terminatingReplicas"), featuregates.DeploymentReplicaSetTerminatingReplicas, &set.Status.TerminatingReplicas)
	},
	Generation: func(set, old *v1.ReplicaSet) bool { return !Equal(&set.Spec, &old.Spec) },
	Rules:      rules.ReplicaSet,
	Transition: rules.ReplicaSetTransition,
	Warnings: func(c Cursor, set, old *v1.ReplicaSet) {
		workload.WarnOfName(c, set.Name)
		if old == nil || set.Generation != old.Generation {
			workload.PodTemplateWarnings(c.Field("spec").Field("template"), &set.Spec.Template)
		}
	},
	Scale: func(set *v1.ReplicaSet) strategy.Replicas {
		return strategy.Replicas{Wanted: &set.Spec.Replicas, Observed: set.Status.Replicas, Selector: set.Spec.Selector}
	},
}
