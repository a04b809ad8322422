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
	Gates: workloadGates,
	PrepareUpdate: func(c Cursor, workload, old *v1beta1.Workload) {
		dropNewBranches(c.Field("spec"), workload.Spec.CompositePodGroupTemplates, old.Spec.CompositePodGroupTemplates)
	},
	Rules:      rules.Workload,
	Transition: rules.WorkloadTransition,
}

func workloadGates(c Cursor, workload *v1beta1.Workload) {
	c, spec := c.Field("spec"), &workload.Spec
	GatedList(c.Field("compositePodGroupTemplates"), featuregates.CompositePodGroup, &spec.CompositePodGroupTemplates)
	templateGates(c, spec.PodGroupTemplates, spec.CompositePodGroupTemplates)
}

// dropNewBranches lets a composite template keep composite children, while their
// gate is off, only if the old template of its name has some.
func dropNewBranches(c Cursor, composites, old []v1beta1.CompositePodGroupTemplate) {
	if c.Enabled(featuregates.CompositePodGroup) {
		return
	}
	had := make(map[string][]v1beta1.CompositePodGroupTemplate, len(old))
	for i := range old {
		had[old[i].Name] = old[i].CompositePodGroupTemplates
	}
	for i := range composites {
		c, template := c.Field("compositePodGroupTemplates").Index(i), &composites[i]
		if children := had[template.Name]; len(children) > 0 {
			dropNewBranches(c, template.CompositePodGroupTemplates, children)
		} else {
			GatedList(c.Field("compositePodGroupTemplates"), featuregates.CompositePodGroup, &template.CompositePodGroupTemplates)
		}
	}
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
