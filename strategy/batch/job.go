package batch

import (
	"maps"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/batch/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/batch"
)

// Job is the strategy of a Job. A new Job needs its uid, which goes into its selector.
var Job = &strategy.Strategy[v1.Job]{
	Default: v1.DefaultJob,
	Status: &strategy.Status[v1.Job]{
		Copy:       func(to, from *v1.Job) { to.Status = from.Status },
		Rules:      rules.JobStatus,
		Transition: rules.JobStatusTransition,
	},
	Gates:         jobGates,
	PrepareCreate: generateSelector,
	PrepareUpdate: func(c Cursor, job, old *v1.Job) {
		if old.Spec.PodFailurePolicy == nil {
			dropIndexFailures(c.Field("spec"), job.Spec.PodFailurePolicy)
		}
	},
	Generation: func(job, old *v1.Job) bool { return !Equal(&job.Spec, &old.Spec) },
	Rules:      rules.Job,
	Transition: rules.JobTransition,
	Warnings: func(c Cursor, job, old *v1.Job) {
		workload.WarnOfName(c, job.Name)
		if old == nil || job.Generation != old.Generation {
			jobSpecWarnings(c.Field("spec"), &job.Spec)
		}
	},
	// The defaults may have left the Job and its template with one map.
	Canonicalize: func(job *v1.Job) {
		if len(job.Labels) == 0 {
			job.Labels = job.Spec.Template.Labels
		}
		job.Labels = maps.Clone(job.Labels)
	},
}

func jobGates(c Cursor, job *v1.Job) {
	c, spec := c.Field("spec"), &job.Spec
	jobTemplateGates(c, spec)
	Gated(c.Field("successPolicy"), featuregates.JobSuccessPolicy, &spec.SuccessPolicy)
	Gated(c.Field("podReplacementPolicy"), featuregates.JobPodReplacementPolicy, &spec.PodReplacementPolicy)
	Gated(c.Field("backoffLimitPerIndex"), featuregates.JobBackoffLimitPerIndex, &spec.BackoffLimitPerIndex)
	Gated(c.Field("maxFailedIndexes").Scope("maxFailedIndexes"), featuregates.JobBackoffLimitPerIndex, &spec.MaxFailedIndexes)
	if c.Creating() { // an update that adds these is refused instead
		Gated(c.Field("managedBy"), featuregates.JobManagedBy, &spec.ManagedBy)
		dropIndexFailures(c, spec.PodFailurePolicy)
	}
}

// jobTemplateGates states the fields that the template of a CronJob loses too.
func jobTemplateGates(c Cursor, spec *v1.JobSpec) {
	workload.PodTemplateGates(c.Field("template"), &spec.Template)
	Gated(c.Field("scheduling"), featuregates.WorkloadWithJob, &spec.Scheduling)
}

func dropIndexFailures(c Cursor, policy *v1.PodFailurePolicy) {
	if policy == nil {
		return
	}
	i := -1
	policy.Rules = slices.DeleteFunc(policy.Rules, func(rule batchv1.PodFailurePolicyRule) bool {
		i++
		return rule.Action == batchv1.PodFailurePolicyActionFailIndex &&
			gating.DropsAlways(c.Field("podFailurePolicy").Field("rules").Index(i), featuregates.JobBackoffLimitPerIndex)
	})
}

// generateSelector ties a Job to its pods. What was sent stays, for validation to refuse.
func generateSelector(_ Cursor, job *v1.Job) {
	spec := &job.Spec
	if ptr.Deref(spec.ManualSelector, false) {
		return
	}
	for _, label := range jobspec.GeneratedLabels(job) {
		addLabel(&spec.Template.Labels, label.Key, label.Value)
	}
	if spec.Selector == nil {
		spec.Selector = &metav1.LabelSelector{}
	}
	addLabel(&spec.Selector.MatchLabels, batchv1.ControllerUidLabel, string(job.UID))
}

func addLabel(labels *map[string]string, key, value string) {
	if *labels == nil {
		*labels = map[string]string{}
	}
	if _, taken := (*labels)[key]; !taken {
		(*labels)[key] = value
	}
}

func jobSpecWarnings(c Cursor, spec *v1.JobSpec) {
	workload.PodTemplateWarnings(c.Field("template"), &spec.Template)
	if jobspec.IsIndexed(spec) && ptr.Deref(spec.Completions, 0) > 100_000 && ptr.Deref(spec.Parallelism, 0) > 10_000 {
		c.Warn("job.manyIndexes", "with over 100000 completions and a parallelism over 10000, status.completedIndexes may grow too large to store")
	}
}
