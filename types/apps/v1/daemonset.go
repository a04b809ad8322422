package v1

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// DaemonSet and its parts.
type (
	DaemonSet               = appsv1.DaemonSet
	DaemonSetSpec           = appsv1.DaemonSetSpec
	DaemonSetStatus         = appsv1.DaemonSetStatus
	DaemonSetUpdateStrategy = appsv1.DaemonSetUpdateStrategy
)

// DefaultDaemonSet fills in what a DaemonSet leaves out. That includes the
// annotation that counts the generations of its template.
func DefaultDaemonSet(env defaults.Env, set *DaemonSet) {
	spec := &set.Spec
	defaults.Pointer(&spec.RevisionHistoryLimit, 10)
	defaults.Value(&spec.UpdateStrategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
	if strategy := &spec.UpdateStrategy; strategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
		defaults.Pointer(&strategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
		defaults.Pointer(&strategy.RollingUpdate.MaxUnavailable, intstr.FromInt32(1))
	}
	if rolling := spec.UpdateStrategy.RollingUpdate; rolling != nil {
		defaults.Pointer(&rolling.MaxUnavailable, intstr.FromInt32(0))
		defaults.Pointer(&rolling.MaxSurge, intstr.FromInt32(0))
	}
	core.DefaultPodTemplateSpec(env, &spec.Template)

	if !metav1.HasAnnotation(set.ObjectMeta, appsv1.DeprecatedTemplateGeneration) {
		metav1.SetMetaDataAnnotation(&set.ObjectMeta, appsv1.DeprecatedTemplateGeneration, "0")
	}
	respellNumber(set.Annotations, appsv1.DeprecatedTemplateGeneration)
}
