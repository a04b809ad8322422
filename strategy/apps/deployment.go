package apps

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/apps/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/apps"
)

// Deployment is the strategy of a Deployment.
var Deployment = &strategy.Strategy[v1.Deployment]{
	Default: v1.DefaultDeployment,
	Status: &strategy.Status[v1.Deployment]{
		Copy: func(to, from *v1.Deployment) { to.Status = from.Status },
		PrepareUpdate: func(c Cursor, deployment, old *v1.Deployment) {
			deployment.Labels = old.Labels
			keepNumber(c, &deployment.ObjectMeta, &old.ObjectMeta, appsv1.DeprecatedRollbackTo)
		},
		Rules:      rules.DeploymentStatus,
		Transition: rules.DeploymentStatusTransition,
	},
	Gates: func(c Cursor, deployment *v1.Deployment) {
		workload.PodTemplateGates(c.Field("spec").Field("template"), &deployment.Spec.Template)
		Gated(c.Field("status").Field("terminatingReplicas"), featuregates.DeploymentReplicaSetTerminatingReplicas, &deployment.Status.TerminatingReplicas)
	},
	PrepareCreate: readRollback,
	PrepareUpdate: func(c Cursor, deployment, _ *v1.Deployment) { readRollback(c, deployment) },
	// The annotations count, because the controller copies them to the ReplicaSets.
	Generation: func(deployment, old *v1.Deployment) bool {
		return !maps.Equal(deployment.Annotations, old.Annotations) || !Equal(&deployment.Spec, &old.Spec)
	},
	Rules:      rules.Deployment,
	Transition: rules.DeploymentTransition,
	Warnings: func(c Cursor, deployment, old *v1.Deployment) {
		workload.WarnOfName(c, deployment.Name)
		if old == nil || deployment.Generation != old.Generation {
			workload.PodTemplateWarnings(c.Field("spec").Field("template"), &deployment.Spec.Template)
		}
	},
	Canonicalize: func(deployment *v1.Deployment) {
		if deployment.Annotations[appsv1.DeprecatedRollbackTo] == "" {
			delete(deployment.Annotations, appsv1.DeprecatedRollbackTo)
		}
	},
	Scale: func(deployment *v1.Deployment) strategy.Replicas {
		return strategy.Replicas{Wanted: &deployment.Spec.Replicas, Observed: deployment.Status.Replicas, Selector: deployment.Spec.Selector}
	},
}

func readRollback(c Cursor, deployment *v1.Deployment) {
	numberIn(c, &deployment.ObjectMeta, appsv1.DeprecatedRollbackTo)
}
