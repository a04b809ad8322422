package batch

import (
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
)

// The limits of an indexed Job, which keep its status small enough to store.
const (
	maxIndexes = 100_000
	// With a limit for each index and more than maxIndexes completions.
	maxIndexesOfLargeJob = 10_000
)

// Job checks a Job.
func Job(c Cursor, job *batchv1.Job) {
	if c.Creating() || c.Before(featuregates.V1_37) {
		ObjectName(c, &job.ObjectMeta, DNSSubdomain)
	}
	spec := &job.Spec
	if jobspec.IsIndexed(spec) && spec.Completions != nil && *spec.Completions > 0 {
		lastHostName(c, job.Name, *spec.Completions-1)
	}
	jobSpec(c.Field("spec"), spec)
	jobSelector(c.Field("spec"), job)
	if c.Creating() {
		schedulingParts(c.Field("spec").Field("scheduling"), spec.Scheduling)
	}
}

func lastHostName(c Cursor, name string, index int32) {
	var room [10]byte
	digits := strconv.AppendInt(room[:0], int64(index), 10)
	if len(name)+len("-")+len(digits) > 63 || !DNSLabel.Valid(name) && !DNSLabel.Valid(name+"-0") {
		c.Field("metadata").Field("name").Invalid("job.hostName", name, "gives the last pod the host name %s-%d, which has to be %s", name, index, DNSLabel.Want)
	}
}

// jobSpec checks what a Job has in common with the template of a CronJob.
func jobSpec(c Cursor, spec *batchv1.JobSpec) {
	NonNegativeIfSet(c.Field("parallelism"), spec.Parallelism)
	NonNegativeIfSet(c.Field("completions"), spec.Completions)
	NonNegativeIfSet(c.Field("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds)
	NonNegativeIfSet(c.Field("backoffLimit"), spec.BackoffLimit)
	NonNegativeIfSet(c.Field("backoffLimitPerIndex"), spec.BackoffLimitPerIndex)
	NonNegativeIfSet(c.Field("maxFailedIndexes"), spec.MaxFailedIndexes)
	NonNegativeIfSet(c.Field("ttlSecondsAfterFinished"), spec.TTLSecondsAfterFinished)
	if manager := spec.ManagedBy; manager != nil {
		RequiredAs(c.Field("managedBy"), *manager, DomainPrefixedPath)
		MaxLength(c.Field("managedBy"), len(*manager), 63)
	}
	completionMode(c, spec)
	failurePolicy(c, spec)
	successPolicy(c.Field("successPolicy"), spec)
	schedulingFits(c.Field("scheduling"), spec)
	core.PodTemplateSpec(c.Field("template"), &spec.Template)
	restartPolicy(c.Field("template").Field("spec").Field("restartPolicy"), spec)
}

func restartPolicy(c Cursor, spec *batchv1.JobSpec) {
	switch policy := spec.Template.Spec.RestartPolicy; {
	case policy == "" || policy == corev1.RestartPolicyAlways:
		c.Required("job.restartPolicy", `the pods of a Job have to end; set it to "Never" or "OnFailure" in place of the default, "Always"`)
	case !OneOf(c, policy, corev1.RestartPolicyNever, corev1.RestartPolicyOnFailure):
	case policy == corev1.RestartPolicyOnFailure && spec.PodFailurePolicy != nil:
		c.Invalid("job.restartHidesFailure", string(policy), `would restart containers before podFailurePolicy sees them fail; use "Never"`)
	}
}

func completionMode(c Cursor, spec *batchv1.JobSpec) {
	OneOfIfSet(c.Field("completionMode"), spec.CompletionMode, batchv1.NonIndexedCompletion, batchv1.IndexedCompletion)
	if spec.MaxFailedIndexes != nil && spec.BackoffLimitPerIndex == nil {
		c.Field("backoffLimitPerIndex").Required("job.indexBackoff", "without it no index can fail; set it, or remove maxFailedIndexes")
	}
	switch {
	case jobspec.IsIndexed(spec):
		indexLimits(c, spec)
	case spec.CompletionMode == nil || *spec.CompletionMode == batchv1.NonIndexedCompletion:
		if spec.BackoffLimitPerIndex != nil {
			needsIndexes(c.Field("backoffLimitPerIndex"))
		}
		if spec.MaxFailedIndexes != nil {
			needsIndexes(c.Field("maxFailedIndexes"))
		}
	}
}

func needsIndexes(c Cursor) {
	c.Invalid("job.needsIndexes", Omitted, `is only for a Job whose completionMode is "Indexed"`)
}

func indexLimits(c Cursor, spec *batchv1.JobSpec) {
	limit := int32(maxIndexes)
	if completions := spec.Completions; completions == nil {
		c.Field("completions").Required("job.indexCount", "an indexed Job needs its number of indexes here")
	} else {
		if failed := spec.MaxFailedIndexes; failed != nil && *failed > *completions {
			c.Field("maxFailedIndexes").Invalid("job.failedIndexes", *failed, "is more than the Job's %d completions", *completions)
		}
		if *completions > maxIndexes && spec.BackoffLimitPerIndex != nil {
			limit = maxIndexesOfLargeJob
			if spec.MaxFailedIndexes == nil {
				c.Field("maxFailedIndexes").Required("job.indexLimit", "with backoffLimitPerIndex and more than %d completions, set it to %d or less", maxIndexes, limit)
			}
		}
	}
	indexLimit(c.Field("parallelism"), spec.Parallelism, limit)
	indexLimit(c.Field("maxFailedIndexes"), spec.MaxFailedIndexes, limit)
}

func indexLimit(c Cursor, n *int32, limit int32) {
	if n != nil && *n > limit {
		c.Invalid("job.indexLimit", *n, "has to be %d or less for the status of this indexed Job to fit into storage", limit)
	}
}
