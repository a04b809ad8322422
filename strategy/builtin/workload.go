package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/apps"
	"github.com/kubevet/kubevet/strategy/autoscaling"
	"github.com/kubevet/kubevet/strategy/batch"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/policy"
	"github.com/kubevet/kubevet/strategy/scheduling"
)

var workloadKinds = []strategy.Kind{
	core.ReplicationController,
	apps.ControllerRevision,
	apps.DaemonSet,
	apps.Deployment,
	apps.ReplicaSet,
	apps.StatefulSet,
	autoscaling.HorizontalPodAutoscaler,
	batch.CronJob,
	batch.Job,
	policy.PodDisruptionBudget,
	scheduling.CompositePodGroup,
	scheduling.PodGroup,
	scheduling.PriorityClass,
	scheduling.Workload,
}
