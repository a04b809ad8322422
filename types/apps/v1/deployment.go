package v1

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// Deployment, ReplicaSet and their parts.
type (
	Deployment         = appsv1.Deployment
	DeploymentSpec     = appsv1.DeploymentSpec
	DeploymentStatus   = appsv1.DeploymentStatus
	DeploymentStrategy = appsv1.DeploymentStrategy
	ReplicaSet         = appsv1.ReplicaSet
	ReplicaSetSpec     = appsv1.ReplicaSetSpec
	ReplicaSetStatus   = appsv1.ReplicaSetStatus
)

// DefaultDeployment fills in what a Deployment leaves out.
func DefaultDeployment(env defaults.Env, deployment *Deployment) {
	spec := &deployment.Spec
	defaults.Pointer(&spec.Replicas, 1)
	defaults.Pointer(&spec.RevisionHistoryLimit, 10)
	defaults.Pointer(&spec.ProgressDeadlineSeconds, 600)
	defaults.Value(&spec.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
	if strategy := &spec.Strategy; strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
		defaults.Pointer(&strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
		defaults.Pointer(&strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
		defaults.Pointer(&strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
	}
	if rolling := spec.Strategy.RollingUpdate; rolling != nil {
		defaults.Pointer(&rolling.MaxUnavailable, intstr.FromInt32(0))
		defaults.Pointer(&rolling.MaxSurge, intstr.FromInt32(0))
	}
	core.DefaultPodTemplateSpec(env, &spec.Template)
	respellNumber(deployment.Annotations, appsv1.DeprecatedRollbackTo)
}

// DefaultReplicaSet fills in what a ReplicaSet leaves out.
func DefaultReplicaSet(env defaults.Env, set *ReplicaSet) {
	defaults.Pointer(&set.Spec.Replicas, 1)
	core.DefaultPodTemplateSpec(env, &set.Spec.Template)
}

// respellNumber is for an annotation that stands for a numeric field of a
// retired version. The server keeps the number, and not the text.
func respellNumber(annotations map[string]string, key string) {
	text, ok := annotations[key]
	if !ok {
		return
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		annotations[key] = strconv.FormatInt(n, 10)
	}
}
