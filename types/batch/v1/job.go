package v1

import (
	"math"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	core "github.com/kubevet/kubevet/types/core/v1"
	"github.com/kubevet/kubevet/types/defaults"
)

// Job and its parts.
type (
	Job              = batchv1.Job
	JobSpec          = batchv1.JobSpec
	JobStatus        = batchv1.JobStatus
	PodFailurePolicy = batchv1.PodFailurePolicy
	SuccessPolicy    = batchv1.SuccessPolicy
)

// DefaultJob fills in what a Job leaves out. A Job without labels comes to share
// the very map of its template, and so the labels that the server generates later.
func DefaultJob(env defaults.Env, job *Job) {
	spec := &job.Spec
	if spec.Parallelism == nil {
		spec.Parallelism = new(int32(1))
		defaults.Pointer(&spec.Completions, 1)
	}
	if spec.BackoffLimitPerIndex != nil {
		defaults.Pointer(&spec.BackoffLimit, math.MaxInt32)
	}
	defaults.Pointer(&spec.BackoffLimit, 6)
	defaults.Pointer(&spec.CompletionMode, batchv1.NonIndexedCompletion)
	defaults.Pointer(&spec.Suspend, false)
	defaults.Pointer(&spec.ManualSelector, false)
	if env.Enabled(featuregates.JobPodReplacementPolicy) {
		if spec.PodFailurePolicy != nil {
			defaults.Pointer(&spec.PodReplacementPolicy, batchv1.Failed)
		}
		defaults.Pointer(&spec.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	}
	defaultFailurePolicy(spec.PodFailurePolicy)
	core.DefaultPodTemplateSpec(env, &spec.Template)
	if len(job.Labels) == 0 {
		job.Labels = spec.Template.Labels
	}
}

func defaultFailurePolicy(policy *PodFailurePolicy) {
	if policy == nil {
		return
	}
	for i := range policy.Rules {
		patterns := policy.Rules[i].OnPodConditions
		for j := range patterns {
			defaults.Value(&patterns[j].Status, corev1.ConditionTrue)
		}
	}
}
