package v1

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/featuregates"
	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// StatefulSet and its parts.
type (
	StatefulSet               = appsv1.StatefulSet
	StatefulSetSpec           = appsv1.StatefulSetSpec
	StatefulSetStatus         = appsv1.StatefulSetStatus
	StatefulSetUpdateStrategy = appsv1.StatefulSetUpdateStrategy
)

// DefaultStatefulSet fills in what a StatefulSet leaves out.
func DefaultStatefulSet(env defaults.Env, set *StatefulSet) {
	spec := &set.Spec
	defaults.Pointer(&spec.Replicas, 1)
	defaults.Pointer(&spec.RevisionHistoryLimit, 10)
	defaults.Value(&spec.PodManagementPolicy, appsv1.OrderedReadyPodManagement)
	defaultStatefulSetUpdates(env, &spec.UpdateStrategy)
	if env.Enabled(featuregates.StatefulSetAutoDeletePVC) {
		defaults.Pointer(&spec.PersistentVolumeClaimRetentionPolicy, appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{})
		defaults.Value(&spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
		defaults.Value(&spec.PersistentVolumeClaimRetentionPolicy.WhenScaled, appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	}
	core.DefaultPodTemplateSpec(env, &spec.Template)
	for i := range spec.VolumeClaimTemplates {
		claim := &spec.VolumeClaimTemplates[i]
		claim.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"} // whatever was sent
		core.DefaultPersistentVolumeClaim(env, claim)
	}
}

func defaultStatefulSetUpdates(env defaults.Env, strategy *StatefulSetUpdateStrategy) {
	// Asking for RollingUpdate by name does not bring its parameters along.
	if strategy.Type == "" {
		strategy.Type = appsv1.RollingUpdateStatefulSetStrategyType
		defaults.Pointer(&strategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	}
	if rolling := strategy.RollingUpdate; rolling != nil {
		defaults.Pointer(&rolling.Partition, 0)
		if strategy.Type == appsv1.RollingUpdateStatefulSetStrategyType && env.Enabled(featuregates.MaxUnavailableStatefulSet) {
			defaults.Pointer(&rolling.MaxUnavailable, intstr.FromInt32(1))
		}
	}
}
