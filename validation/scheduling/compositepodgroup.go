package scheduling

import (
	"k8s.io/api/scheduling/v1alpha3"
	"k8s.io/api/scheduling/v1beta1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// CompositePodGroup checks a new group of groups. An update answers only to [CompositePodGroupTransition].
func CompositePodGroup(c Cursor, group *v1alpha3.CompositePodGroup) {
	if !c.Creating() {
		return
	}
	ObjectName(c, &group.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &group.Spec
	IsIfSet(c.Field("parentCompositePodGroupName"), spec.ParentCompositePodGroupName, DNSSubdomain)
	Required(c.Field("workloadRef"), spec.WorkloadRef)
	workloadReference(c, (*v1beta1.WorkloadReference)(spec.WorkloadRef))
	schedulingPolicy(c, compositePolicy(spec.SchedulingPolicy.Basic != nil, (*v1beta1.CompositeGangSchedulingPolicy)(spec.SchedulingPolicy.Gang)))
	if constraints := spec.SchedulingConstraints; constraints != nil {
		workload.Topology(c.Field("schedulingConstraints").Field("topology"), constraints.Topology)
	}
	if mode := spec.DisruptionMode; mode != nil {
		disruptionMode(c, mode.Single != nil, mode.All != nil)
	}
	priority(c, compositeRank(spec))
}

func compositeRank(spec *v1alpha3.CompositePodGroupSpec) rank {
	return rank{spec.PriorityClassName, spec.Priority, (*v1beta1.PreemptionPolicy)(spec.PreemptionPolicy)}
}

// CompositePodGroupTransition checks an update of a group of groups, whose spec cannot change.
func CompositePodGroupTransition(c Cursor, group, old *v1alpha3.CompositePodGroup) {
	c, spec, was := c.Field("spec"), &group.Spec, &old.Spec
	Immutable(c.Field("parentCompositePodGroupName"), &spec.ParentCompositePodGroupName, &was.ParentCompositePodGroupName)
	if !Immutable(c.Field("workloadRef"), &spec.WorkloadRef, &was.WorkloadRef) {
		Required(c.Field("workloadRef"), spec.WorkloadRef)
	}
	Immutable(c.Field("schedulingPolicy"), &spec.SchedulingPolicy, &was.SchedulingPolicy)
	Immutable(c.Field("schedulingConstraints"), &spec.SchedulingConstraints, &was.SchedulingConstraints)
	Immutable(c.Field("disruptionMode"), &spec.DisruptionMode, &was.DisruptionMode)
	priorityTransition(c, compositeRank(spec), compositeRank(was))
}

// CompositePodGroupStatus checks the status of a group of groups.
func CompositePodGroupStatus(c Cursor, group *v1alpha3.CompositePodGroup) {
	Conditions(c.Field("status").Field("conditions"), group.Status.Conditions)
}
