package batch

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/api/scheduling/v1alpha3"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// schedulingParts checks each part of a Job's scheduling by itself.
func schedulingParts(c Cursor, scheduling *batchv1.JobSchedulingConfiguration) {
	if scheduling == nil {
		return
	}
	if policy := scheduling.SchedulingPolicy; policy != nil {
		schedulingPolicy(c.Field("schedulingPolicy"), policy)
	}
	if constraints := scheduling.SchedulingConstraints; constraints != nil {
		workload.Topology(c.Field("schedulingConstraints").Field("topology"), constraints.Topology)
	}
	if mode := scheduling.DisruptionMode; mode != nil {
		workload.Either(c.Field("disruptionMode"), "single", mode.Single != nil, "all", mode.All != nil)
	}
	workload.GroupClaims(c.Field("resourceClaims"), scheduling.ResourceClaims)
}

func schedulingPolicy(c Cursor, policy *v1alpha3.WorkloadPodGroupSchedulingPolicy) {
	workload.Either(c, "basic", policy.Basic != nil, "gang", policy.Gang != nil)
	if policy.Gang != nil && policy.Gang.MinCount != nil {
		AtLeast(c.Field("gang").Field("minCount"), *policy.Gang.MinCount, 1)
	}
}

// schedulingFits checks that the scheduling at c agrees with itself, and with the rest of the Job.
func schedulingFits(c Cursor, spec *batchv1.JobSpec) {
	scheduling := spec.Scheduling
	if scheduling == nil {
		return
	}
	policy := ptr.Deref(scheduling.SchedulingPolicy, v1alpha3.WorkloadPodGroupSchedulingPolicy{})
	if gang, parallelism := policy.Gang, ptr.Deref(spec.Parallelism, 1); gang != nil && gang.MinCount != nil && *gang.MinCount > parallelism {
		c.Field("schedulingPolicy").Field("gang").Field("minCount").
			Invalid("job.gangSize", *gang.MinCount, "could never be met by a Job whose parallelism is %d", parallelism)
	}
	if mode := scheduling.DisruptionMode; mode != nil && mode.All != nil && mode.Single == nil && (policy.Gang == nil || policy.Basic != nil) {
		c.Field("disruptionMode").Invalid("job.gangDisruption", Omitted, "only a gang can be disrupted all at once; use single, or the gang policy")
	}
}

// schedulingTransition lets only the policy change.
func schedulingTransition(c Cursor, now, was *batchv1.JobSchedulingConfiguration) {
	if workload.Frozen(c, featuregates.WorkloadWithJob, now != nil, now, was) || !workload.SamePresence(c, now, was) {
		return
	}
	if c := c.Field("schedulingPolicy"); workload.SamePresence(c, now.SchedulingPolicy, was.SchedulingPolicy) && !Equal(now.SchedulingPolicy, was.SchedulingPolicy) {
		schedulingPolicy(c, now.SchedulingPolicy)
	}
	Immutable(c.Field("schedulingConstraints"), &now.SchedulingConstraints, &was.SchedulingConstraints)
	Immutable(c.Field("disruptionMode"), &now.DisruptionMode, &was.DisruptionMode)
	workload.GroupClaimsTransition(c.Field("resourceClaims"), &now.ResourceClaims, &was.ResourceClaims)
}

// samePolicy lets only the size of a gang change.
func samePolicy(c Cursor, now, was *batchv1.JobSchedulingConfiguration) {
	if now == nil || was == nil {
		return
	}
	if a, b := now.SchedulingPolicy, was.SchedulingPolicy; a != nil && b != nil && (a.Basic == nil) != (b.Basic == nil) {
		c.Field("schedulingPolicy").Invalid("job.policyChange", Omitted, "the choice between basic and gang is immutable; only the size of a gang can change")
	}
}
