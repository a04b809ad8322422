package scheduling

import (
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// Groups, composite groups and the templates of both have most of their fields
// in common. An update is only held to what it changes, and may change next to nothing.

// A policy is a scheduling policy of any Go type.
type policy struct {
	basic, gang bool
	sizeField   string
	size        int32
}

func podPolicy(p *v1beta1.PodGroupSchedulingPolicy) policy {
	if p.Gang == nil {
		return policy{basic: p.Basic != nil}
	}
	return policy{p.Basic != nil, true, "minCount", p.Gang.MinCount}
}

func compositePolicy(basic bool, gang *v1beta1.CompositeGangSchedulingPolicy) policy {
	if gang == nil {
		return policy{basic: basic}
	}
	return policy{basic, true, "minGroupCount", gang.MinGroupCount}
}

// schedulingPolicy checks the policy of the spec or template at c.
func schedulingPolicy(c Cursor, p policy) {
	c = c.Field("schedulingPolicy")
	workload.Either(c, "basic", p.basic, "gang", p.gang)
	if p.gang {
		gangSize(c, p)
	}
}

func gangSize(c Cursor, p policy) {
	if c := c.Field("gang").Field(p.sizeField); Required(c, p.size) {
		AtLeast(c, p.size, 1)
	}
}

// schedulingPolicyTransition lets only the size of a gang change.
func schedulingPolicyTransition(c Cursor, p, old policy) {
	c = c.Field("schedulingPolicy")
	if p.basic != old.basic || p.gang != old.gang {
		workload.Either(c, "basic", p.basic, "gang", p.gang)
	}
	if p.basic != old.basic {
		c.Field("basic").Invalid("podGroup.policyChange", Omitted, common.FieldImmutable+"; only the size of a gang can change")
	}
	if p.gang != old.gang {
		c.Field("gang").Invalid("podGroup.policyChange", Omitted, "cannot be added or removed; only the size of a gang can change")
	} else if p.size != old.size {
		gangSize(c, p)
	}
}

// A rank is the fields that say whom a group may preempt.
type rank struct {
	class      string
	priority   *int32
	preemption *v1beta1.PreemptionPolicy
}

// priority checks the rank of the spec or template at c.
func priority(c Cursor, r rank) {
	IsOrEmpty(c.Field("priorityClassName"), r.class, DNSSubdomain)
	if r.priority != nil && *r.priority > maxUserPriority {
		c.Field("priority").Invalid("podGroup.systemPriority", *r.priority, "priorities above %d are kept for the system", maxUserPriority)
	}
	OneOfIfSet(c.Field("preemptionPolicy"), r.preemption, v1beta1.PreemptLowerPriority, v1beta1.PreemptNever)
}

func priorityTransition(c Cursor, r, old rank) {
	Immutable(c.Field("priorityClassName"), &r.class, &old.class)
	Immutable(c.Field("priority"), &r.priority, &old.priority)
	gatedImmutable(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &r.preemption, &old.preemption)
}

func gatedImmutable[T any](c Cursor, gate featuregates.Gate, value, old **T) {
	Immutable(c, value, old)
	workload.Frozen(c, gate, *value != nil, value, old)
}

func disruptionMode(c Cursor, single, all bool) {
	workload.Either(c.Field("disruptionMode"), "single", single, "all", all)
}

func workloadReference(c Cursor, reference *v1beta1.WorkloadReference) {
	if reference != nil {
		RequiredAs(c.Field("workloadRef").Field("workloadName"), reference.WorkloadName, DNSSubdomain)
		RequiredAs(c.Field("workloadRef").Field("templateName"), reference.TemplateName, DNSLabel)
	}
}
