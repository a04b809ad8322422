package scheduling

import (
	"k8s.io/api/scheduling/v1alpha3"
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	alpha "github.com/kubevet/kubevet/types/scheduling/v1alpha3"
	beta "github.com/kubevet/kubevet/types/scheduling/v1beta1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/scheduling"
)

// PodGroup is the strategy of a PodGroup.
var PodGroup = &strategy.Strategy[v1beta1.PodGroup]{
	Default: beta.DefaultPodGroup,
	Status: &strategy.Status[v1beta1.PodGroup]{
		Copy:         func(to, from *v1beta1.PodGroup) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.PodGroupStatus,
		Transition:   rules.PodGroupStatusTransition,
	},
	Gates:      podGroupGates,
	Rules:      rules.PodGroup,
	Transition: rules.PodGroupTransition,
}

func podGroupGates(c Cursor, group *v1beta1.PodGroup) {
	GatedList(c.Field("status").Field("resourceClaimStatuses"), featuregates.DRAWorkloadResourceClaims, &group.Status.ResourceClaimStatuses)
	c, spec := c.Field("spec"), &group.Spec
	Gated(c.Field("parentCompositePodGroupName"), featuregates.CompositePodGroup, &spec.ParentCompositePodGroupName)
	Gated(c.Field("schedulingConstraints"), featuregates.TopologyAwareWorkloadScheduling, &spec.SchedulingConstraints)
	GatedList(c.Field("resourceClaims"), featuregates.DRAWorkloadResourceClaims, &spec.ResourceClaims)
	Gated(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &spec.PreemptionPolicy)
}

// CompositePodGroup is the strategy of a CompositePodGroup.
var CompositePodGroup = &strategy.Strategy[v1alpha3.CompositePodGroup]{
	Default: alpha.DefaultCompositePodGroup,
	Status: &strategy.Status[v1alpha3.CompositePodGroup]{
		Copy:         func(to, from *v1alpha3.CompositePodGroup) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.CompositePodGroupStatus,
	},
	Gates: func(c Cursor, group *v1alpha3.CompositePodGroup) {
		Gated(c.Field("spec").Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &group.Spec.PreemptionPolicy)
	},
	Rules:      rules.CompositePodGroup,
	Transition: rules.CompositePodGroupTransition,
}
