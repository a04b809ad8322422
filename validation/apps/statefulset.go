package apps

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// StatefulSet checks a StatefulSet. On update, the spec of its pods is left to [StatefulSetTransition].
func StatefulSet(c Cursor, set *appsv1.StatefulSet) {
	statefulSetSpec(c.Field("spec"), &set.Spec)
	if !c.Creating() {
		return
	}
	ObjectName(c, &set.ObjectMeta, DNSLabel)
	c, spec := c.Field("spec"), &set.Spec
	statefulSetPods(c, spec)
	if c.Since(featuregates.V1_33) {
		IsOrEmpty(c.Field("serviceName"), spec.ServiceName, DNSLabel)
	}
	if c.Since(featuregates.V1_34) {
		for i := range spec.VolumeClaimTemplates {
			core.PersistentVolumeClaimSpec(c.Field("volumeClaimTemplates").Index(i).Field("spec"), &spec.VolumeClaimTemplates[i].Spec)
		}
	}
}

// statefulSetSpec checks what every update is held to.
func statefulSetSpec(c Cursor, spec *appsv1.StatefulSetSpec) {
	NonNegativeIfSet(c.Field("replicas"), spec.Replicas)
	NonNegative(c.Field("minReadySeconds"), spec.MinReadySeconds)
	if spec.Ordinals != nil {
		NonNegative(c.Field("ordinals").Field("start"), spec.Ordinals.Start)
	}
	if c, policy := c.Field("podManagementPolicy"), spec.PodManagementPolicy; Required(c, policy) &&
		policy != appsv1.OrderedReadyPodManagement && policy != appsv1.ParallelPodManagement {
		c.Invalid("statefulSet.podManagement", string(policy), "use %s", Choices(appsv1.OrderedReadyPodManagement, appsv1.ParallelPodManagement))
	}
	statefulSetStrategy(c.Field("updateStrategy"), &spec.UpdateStrategy)
	if policy := spec.PersistentVolumeClaimRetentionPolicy; policy != nil {
		const retain, remove = appsv1.RetainPersistentVolumeClaimRetentionPolicyType, appsv1.DeletePersistentVolumeClaimRetentionPolicyType
		c := c.Field("persistentVolumeClaimRetentionPolicy")
		OneOf(c.Field("whenDeleted"), policy.WhenDeleted, retain, remove)
		OneOf(c.Field("whenScaled"), policy.WhenScaled, retain, remove)
	}
	if usableSelector(c.Field("selector"), spec.Selector) {
		workload.Selected(c.Field("template"), spec.Selector, spec.Template.Labels)
		core.PodTemplateMetadata(c.Field("template"), &spec.Template)
	}
	workload.LongRunning(c.Field("template"), &spec.Template)
}

func statefulSetStrategy(c Cursor, strategy *appsv1.StatefulSetUpdateStrategy) {
	switch rolling := strategy.RollingUpdate; {
	case !Required(c, strategy.Type):
	case strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType:
		if rolling != nil {
			statefulSetRollout(c.Field("rollingUpdate"), rolling)
		}
	case strategy.Type == appsv1.OnDeleteStatefulSetStrategyType, recreates(c, strategy) && c.Enabled(featuregates.StatefulSetRecreateStrategy):
		notRolling(c, strategy)
	case recreates(c, strategy):
		c.Waive("statefulSet.recreate").Invalid("statefulSet.recreate", string(strategy.Type), "needs the feature gate StatefulSetRecreateStrategy; without it, use RollingUpdate or OnDelete")
	default:
		c.Invalid("statefulSet.strategy", string(strategy.Type), "use the type RollingUpdate or OnDelete")
	}
}

func recreates(c Cursor, strategy *appsv1.StatefulSetUpdateStrategy) bool {
	return strategy.Type == appsv1.RecreateStatefulSetStrategyType && c.Since(featuregates.V1_37)
}

func notRolling(c Cursor, strategy *appsv1.StatefulSetUpdateStrategy) {
	if strategy.RollingUpdate != nil {
		c.Field("rollingUpdate").Invalid("statefulSet.notRolling", Omitted, "is only for type RollingUpdate; remove it to use %s", strategy.Type)
	}
}

func statefulSetRollout(c Cursor, rolling *appsv1.RollingUpdateStatefulSetStrategy) {
	NonNegativeIfSet(c.Field("partition"), rolling.Partition)
	if c := c.Field("maxUnavailable"); rolling.MaxUnavailable != nil && workload.SomePods(c, rolling.MaxUnavailable) == 0 {
		c.Invalid("statefulSet.stuckRollout", 0, "no pod could ever be replaced; raise it")
	}
}

// StatefulSetStatus checks the status of a StatefulSet.
func StatefulSetStatus(c Cursor, set *appsv1.StatefulSet) {
	c, status := c.Field("status"), &set.Status
	workload.Replicas(c, status.ObservedGeneration, status.Replicas, status.ReadyReplicas, status.AvailableReplicas)
	workload.SomeReplicas(c.Field("currentReplicas"), status.CurrentReplicas, status.Replicas)
	workload.SomeReplicas(c.Field("updatedReplicas"), status.UpdatedReplicas, status.Replicas)
	NonNegativeIfSet(c.Field("collisionCount"), status.CollisionCount)
}

// StatefulSetStatusTransition checks an update of a StatefulSet's status.
func StatefulSetStatusTransition(c Cursor, set, old *appsv1.StatefulSet) {
	collisionsStay(c, set.Status.CollisionCount, old.Status.CollisionCount)
}
