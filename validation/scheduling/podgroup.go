package scheduling

import (
	"slices"

	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// PodGroup checks a new group. An update answers only to [PodGroupTransition].
func PodGroup(c Cursor, group *v1beta1.PodGroup) {
	if !c.Creating() {
		return
	}
	ObjectName(c, &group.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &group.Spec
	IsIfSet(c.Field("parentCompositePodGroupName"), spec.ParentCompositePodGroupName, DNSSubdomain)
	if spec.ParentCompositePodGroupName != nil && spec.WorkloadRef == nil {
		c.Field("workloadRef").Required("podGroup.parentWorkload", "a group that has a parent has to name its Workload")
	}
	workloadReference(c, spec.WorkloadRef)
	schedulingPolicy(c, podPolicy(&spec.SchedulingPolicy))
	if constraints := spec.SchedulingConstraints; constraints != nil {
		workload.Topology(c.Field("schedulingConstraints").Field("topology"), constraints.Topology)
	}
	workload.GroupClaims(c.Field("resourceClaims"), spec.ResourceClaims)
	if mode := spec.DisruptionMode; mode != nil {
		disruptionMode(c, mode.Single != nil, mode.All != nil)
	}
	priority(c, podGroupRank(spec))
}

func podGroupRank(spec *v1beta1.PodGroupSpec) rank {
	return rank{spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy}
}

// PodGroupTransition checks an update of a group, which may only resize its gang.
func PodGroupTransition(c Cursor, group, old *v1beta1.PodGroup) {
	c, spec, was := c.Field("spec"), &group.Spec, &old.Spec
	gatedImmutable(c.Field("parentCompositePodGroupName"), featuregates.CompositePodGroup, &spec.ParentCompositePodGroupName, &was.ParentCompositePodGroupName)
	Immutable(c.Field("workloadRef"), &spec.WorkloadRef, &was.WorkloadRef)
	schedulingPolicyTransition(c, podPolicy(&spec.SchedulingPolicy), podPolicy(&was.SchedulingPolicy))
	if c, gate := c.Field("schedulingConstraints"), featuregates.TopologyAwareWorkloadScheduling; c.Enabled(gate) {
		Immutable(c, &spec.SchedulingConstraints, &was.SchedulingConstraints)
	} else {
		workload.Frozen(c, gate, spec.SchedulingConstraints != nil, &spec.SchedulingConstraints, &was.SchedulingConstraints)
	}
	workload.GroupClaimsTransition(c.Field("resourceClaims"), &spec.ResourceClaims, &was.ResourceClaims)
	Immutable(c.Field("disruptionMode"), &spec.DisruptionMode, &was.DisruptionMode)
	priorityTransition(c, podGroupRank(spec), podGroupRank(was))
}

// PodGroupStatus checks the status of a group.
func PodGroupStatus(c Cursor, group *v1beta1.PodGroup) {
	Conditions(c.Field("status").Field("conditions"), group.Status.Conditions)
	var declared Seen[string]
	for i := range group.Spec.ResourceClaims {
		declared.Add(group.Spec.ResourceClaims[i].Name)
	}
	for i, status := range group.Status.ResourceClaimStatuses {
		if !declared.Has(status.Name) {
			c.Field("status").Field("resourceClaimStatuses").Index(i).Field("name").
				Invalid("podGroup.unknownClaim", status.Name, "names no entry of spec.resourceClaims")
		}
	}
}

// PodGroupStatusTransition checks the entries of status.resourceClaimStatuses that an update changes.
func PodGroupStatusTransition(c Cursor, group, old *v1beta1.PodGroup) {
	c, statuses, was := c.Field("status").Field("resourceClaimStatuses"), group.Status.ResourceClaimStatuses, old.Status.ResourceClaimStatuses
	if Equal(&statuses, &was) || !MaxItems(c, len(statuses), workload.MaxGroupClaims) {
		return
	}
	var names Seen[string]
	for i := range statuses {
		status := &statuses[i]
		names.Unique(c.Index(i), status.Name)
		if !slices.ContainsFunc(was, func(before v1beta1.PodGroupResourceClaimStatus) bool { return Equal(status, &before) }) {
			IsIfSet(c.Index(i).Field("resourceClaimName"), status.ResourceClaimName, DNSSubdomain)
		}
	}
}
