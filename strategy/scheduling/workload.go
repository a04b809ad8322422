package scheduling

import (
	"strconv"

	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/scheduling"
)

// Workload is the strategy of a Workload.
var Workload = &strategy.Strategy[v1beta1.Workload]{
	Gates: func(c Cursor, workload *v1beta1.Workload) {
		templateGates(c.Field("spec"), "", workload.Spec.PodGroupTemplates, &workload.Spec.CompositePodGroupTemplates)
	},
	Rules:      rules.Workload,
	Transition: rules.WorkloadTransition,
}

// templateGates gives each template a scope of its own, so it keeps only the gated fields that its
// partner in the old Workload has. The server pairs composites by name, and pod groups by position.
func templateGates(c Cursor, parent string, groups []v1beta1.PodGroupTemplate, composites *[]v1beta1.CompositePodGroupTemplate) {
	for i := range groups {
		c, template := c.Field("podGroupTemplates").Index(i).Scope(parent+"#"+strconv.Itoa(i)), &groups[i]
		Gated(c.Field("schedulingConstraints"), featuregates.TopologyAwareWorkloadScheduling, &template.SchedulingConstraints)
		GatedList(c.Field("resourceClaims"), featuregates.DRAWorkloadResourceClaims, &template.ResourceClaims)
		Gated(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &template.PreemptionPolicy)
	}
	c = c.Field("compositePodGroupTemplates")
	GatedList(c, featuregates.CompositePodGroup, composites)
	for i := range *composites {
		template := &(*composites)[i]
		scope := parent + "/" + template.Name
		c := c.Index(i).Scope(scope)
		Gated(c.Field("preemptionPolicy"), featuregates.PodGroupPreemptionPolicy, &template.PreemptionPolicy)
		templateGates(c, scope, template.PodGroupTemplates, &template.CompositePodGroupTemplates)
	}
}
