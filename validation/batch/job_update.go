package batch

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
)

// JobTransition checks an update of a Job.
func JobTransition(c Cursor, job, old *batchv1.Job) {
	c, spec, was := c.Field("spec"), &job.Spec, &old.Spec
	Immutable(c.Field("completionMode"), &spec.CompletionMode, &was.CompletionMode)
	Immutable(c.Field("podFailurePolicy"), &spec.PodFailurePolicy, &was.PodFailurePolicy)
	Immutable(c.Field("successPolicy"), &spec.SuccessPolicy, &was.SuccessPolicy)
	Immutable(c.Field("backoffLimitPerIndex"), &spec.BackoffLimitPerIndex, &was.BackoffLimitPerIndex)
	Immutable(c.Field("managedBy"), &spec.ManagedBy, &was.ManagedBy)
	completionsTransition(c.Field("completions"), spec, was)
	jobSelectorTransition(c, job, old)
	schedulingTransition(c.Field("scheduling"), spec.Scheduling, was.Scheduling)
	samePolicy(c.Field("scheduling"), spec.Scheduling, was.Scheduling)
	templateTransition(c.Field("template"), &spec.Template, old)
}

func completionsTransition(c Cursor, spec, old *batchv1.JobSpec) {
	if !jobspec.IsIndexed(spec) {
		Immutable(c, &spec.Completions, &old.Completions)
	} else if n := spec.Completions; n != nil && !ptr.Equal(n, old.Completions) && !ptr.Equal(n, spec.Parallelism) {
		c.Invalid("job.elasticIndexes", *n, "can only change to the number that parallelism has in the same update")
	}
}

// templateTransition lets a suspended Job change where its pods go, and what they ask for.
func templateTransition(c Cursor, template *corev1.PodTemplateSpec, old *batchv1.Job) {
	placement := ptr.Deref(old.Spec.Suspend, false) && old.Status.StartTime == nil
	if c.Enabled(featuregates.MutableSchedulingDirectivesForSuspendedJobs) {
		placement = atRest(c, old)
	}
	resources := c.Enabled(featuregates.MutablePodResourcesForSuspendedJobs) && atRest(c, old)
	if !placement && !resources {
		Immutable(c, template, &old.Spec.Template)
		return
	}

	allowed := old.Spec.Template
	if placement {
		adoptPlacement(&allowed, template)
	}
	if !resources {
		Immutable(c, template, &allowed)
		return
	}
	allowed.Spec.Containers = withResources(allowed.Spec.Containers, template.Spec.Containers)
	allowed.Spec.InitContainers = withResources(allowed.Spec.InitContainers, template.Spec.InitContainers)
	Immutable(c.Field("spec"), &template.Spec, &allowed.Spec)
}

// atRest reports whether a Job is suspended, and has no pods or has had none.
func atRest(c Cursor, job *batchv1.Job) bool {
	neverRan := job.Status.StartTime == nil && c.Since(featuregates.V1_36)
	return ptr.Deref(job.Spec.Suspend, false) && job.Status.Active == 0 && (neverRan || holds(&job.Status, batchv1.JobSuspended))
}

func adoptPlacement(to, from *corev1.PodTemplateSpec) {
	to.Labels, to.Annotations = from.Labels, from.Annotations
	to.Spec.NodeSelector, to.Spec.Tolerations, to.Spec.SchedulingGates = from.Spec.NodeSelector, from.Spec.Tolerations, from.Spec.SchedulingGates

	affinity := ptr.Deref(to.Spec.Affinity, corev1.Affinity{})
	affinity.NodeAffinity = ptr.Deref(from.Spec.Affinity, corev1.Affinity{}).NodeAffinity
	to.Spec.Affinity = &affinity
	if from.Spec.Affinity == nil && affinity == (corev1.Affinity{}) {
		to.Spec.Affinity = nil
	}
}

func withResources(containers, from []corev1.Container) []corev1.Container {
	containers = slices.Clone(containers)
	for i := range min(len(containers), len(from)) {
		containers[i].Resources = from[i].Resources
	}
	return containers
}
