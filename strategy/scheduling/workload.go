package scheduling

import (
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/scheduling"
)

// Workload is the strategy of a Workload.
var Workload = &strategy.Strategy[v1beta1.Workload]{
	Gates:      workloadGates,
	Rules:      rules.Workload,
	Transition: rules.WorkloadTransition,
}

func workloadGates(c Cursor, workload *v1beta1.Workload) {
	c, spec := c.Field("spec"), &workload.Spec
	GatedList(c.Field("compositePodGroupTemplates"), featuregates.CompositePodGroup, &spec.CompositePodGroupTemplates)
	templateGates(c, spec.PodGroupTemplates, spec.CompositePodGroupTemplates)
}

func templateGates(c Cursor, groups []v1beta1.PodGroupTemplate, composites []v1beta1.CompositePodGroupTemplate) {
	for i := range groups {
		c, template := c.Field("podGroupTemplates").Index(i), &groups[i]
		Gated(c.Field("schedulingConstraints"), featuregates.TopologyAwareWorkloadScheduling, &template.SchedulingConstraints)
		GatedList(c.Field("resourceClaims"), featuregates.DRAWorkloadResourceClaims, &template.ResourceClaims)
		Gated(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &template.PreemptionPolicy)
	}
	for i := range composites {
		c, template := c.Field("compositePodGroupTemplates").Index(i), &composites[i]
		Gated(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &template.PreemptionPolicy)
		templateGates(c, template.PodGroupTemplates, template.CompositePodGroupTemplates)
	}
}
