package apps

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// Deployment checks a Deployment.
func Deployment(c Cursor, deployment *appsv1.Deployment) {
	if c.Creating() {
		ObjectName(c, &deployment.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &deployment.Spec
	NonNegativeIfSet(c.Field("replicas"), spec.Replicas)
	NonNegative(c.Field("minReadySeconds"), spec.MinReadySeconds)
	NonNegativeIfSet(c.Field("revisionHistoryLimit"), spec.RevisionHistoryLimit)
	if deadline := spec.ProgressDeadlineSeconds; deadline != nil {
		if c := c.Field("progressDeadlineSeconds"); NonNegative(c, *deadline) && *deadline <= spec.MinReadySeconds {
			c.Invalid("deployment.progressDeadline", *deadline, "would pass before any pod counts as available; make it more than minReadySeconds, which is %d", spec.MinReadySeconds)
		}
	}
	replicatedPods(c, spec.Selector, &spec.Template)
	deploymentStrategy(c.Field("strategy"), &spec.Strategy)

	// The annotation stands for a field of the retired versions.
	if revision := deployment.Annotations[appsv1.DeprecatedRollbackTo]; strings.HasPrefix(revision, "-") {
		c.Field("rollback").Field("version").Invalid("deployment.rollback", revision, "the annotation %s has to be 0 or more", appsv1.DeprecatedRollbackTo)
	}
}

func deploymentStrategy(c Cursor, strategy *appsv1.DeploymentStrategy) {
	OneOf(c, strategy.Type, appsv1.RollingUpdateDeploymentStrategyType, appsv1.RecreateDeploymentStrategyType)
	switch c, rolling := c.Field("rollingUpdate"), strategy.RollingUpdate; {
	case strategy.Type == appsv1.RecreateDeploymentStrategyType && rolling != nil:
		c.Forbidden("deployment.rollingRecreate", "is only for type RollingUpdate; remove it to use Recreate")
	case strategy.Type == appsv1.RollingUpdateDeploymentStrategyType && Required(c, rolling):
		unavailable, surge := workload.SomePods(c.Field("maxUnavailable"), rolling.MaxUnavailable), workload.Pods(c.Field("maxSurge"), rolling.MaxSurge)
		if unavailable == 0 && surge == 0 {
			c.Field("maxUnavailable").Invalid("deployment.stuckRollout", 0, "with maxSurge 0 as well, no pod could ever be replaced; raise one of them")
		}
	}
}

// DeploymentTransition checks an update of a Deployment.
func DeploymentTransition(c Cursor, deployment, old *appsv1.Deployment) {
	Immutable(c.Field("spec").Field("selector"), &deployment.Spec.Selector, &old.Spec.Selector)
}

// DeploymentStatus checks the status of a Deployment.
func DeploymentStatus(c Cursor, deployment *appsv1.Deployment) {
	c, status := c.Field("status"), &deployment.Status
	workload.Replicas(c, status.ObservedGeneration, status.Replicas, status.ReadyReplicas, status.AvailableReplicas)
	workload.SomeReplicas(c.Field("updatedReplicas"), status.UpdatedReplicas, status.Replicas)
	NonNegative(c.Field("unavailableReplicas"), status.UnavailableReplicas)
	NonNegativeIfSet(c.Field("terminatingReplicas"), status.TerminatingReplicas)
	NonNegativeIfSet(c.Field("collisionCount"), status.CollisionCount)
}

// DeploymentStatusTransition checks an update of a Deployment's status.
func DeploymentStatusTransition(c Cursor, deployment, old *appsv1.Deployment) {
	collisionsStay(c, deployment.Status.CollisionCount, old.Status.CollisionCount)
}

func collisionsStay(c Cursor, count, old *int32) {
	if old != nil && (count == nil || *count < *old) {
		c.Field("status").Field("collisionCount").Invalid("workload.collisionCount", Omitted, "can only grow; it has to be %d or more", *old)
	}
}
