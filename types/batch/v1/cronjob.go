package v1

import (
	batchv1 "k8s.io/api/batch/v1"

	"github.com/kubevet/kubevet/featuregates"
	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// CronJob and its parts.
type (
	CronJob         = batchv1.CronJob
	CronJobSpec     = batchv1.CronJobSpec
	CronJobStatus   = batchv1.CronJobStatus
	JobTemplateSpec = batchv1.JobTemplateSpec
)

// DefaultCronJob fills in what a CronJob leaves out. Most defaults of its Jobs
// are left until each is created.
func DefaultCronJob(env defaults.Env, cronJob *CronJob) {
	spec := &cronJob.Spec
	defaults.Value(&spec.ConcurrencyPolicy, batchv1.AllowConcurrent)
	defaults.Pointer(&spec.Suspend, false)
	defaults.Pointer(&spec.SuccessfulJobsHistoryLimit, 3)
	defaults.Pointer(&spec.FailedJobsHistoryLimit, 1)
	if env.Since(featuregates.V1_34) {
		defaultFailurePolicy(spec.JobTemplate.Spec.PodFailurePolicy)
	}
	core.DefaultPodTemplateSpec(env, &spec.JobTemplate.Spec.Template)
}
