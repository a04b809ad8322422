package scheduling

import (
	"k8s.io/api/scheduling/v1beta1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// Workload checks a Workload. Of an update it checks only the shape of the tree
// of templates, and leaves the rest to [WorkloadTransition].
func Workload(c Cursor, w *v1beta1.Workload) {
	templateTree(c.Field("spec"), &w.Spec)
	if !c.Creating() {
		return
	}
	ObjectName(c, &w.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &w.Spec
	if controller := spec.ControllerRef; controller != nil {
		c := c.Field("controllerRef")
		IsOrEmpty(c.Field("apiGroup"), controller.APIGroup, DNSSubdomain)
		RequiredAs(c.Field("kind"), controller.Kind, PathSegment)
		RequiredAs(c.Field("name"), controller.Name, PathSegment)
	}
	oneSortOfTemplate(c, spec)
	templates(c, spec.PodGroupTemplates, spec.CompositePodGroupTemplates)
}

func oneSortOfTemplate(c Cursor, spec *v1beta1.WorkloadSpec) {
	workload.Either(c, "podGroupTemplates", len(spec.PodGroupTemplates) > 0, "compositePodGroupTemplates", len(spec.CompositePodGroupTemplates) > 0)
}

// templates checks the children of the spec or composite template at c.
func templates(c Cursor, groups []v1beta1.PodGroupTemplate, composites []v1beta1.CompositePodGroupTemplate) {
	templateList(c.Field("podGroupTemplates"), groups, groupName, groupTemplate)
	templateList(c.Field("compositePodGroupTemplates"), composites, compositeName, compositeTemplate)
}

func groupName(t *v1beta1.PodGroupTemplate) string              { return t.Name }
func compositeName(t *v1beta1.CompositePodGroupTemplate) string { return t.Name }

func templateList[T any](c Cursor, list []T, name func(*T) string, rules func(Cursor, *T)) {
	if !MaxItems(c, len(list), v1beta1.WorkloadMaxPodGroupTemplates) {
		return
	}
	var names Seen[string]
	for i := range list {
		c, template := c.Index(i), &list[i]
		names.Unique(c, name(template))
		RequiredAs(c.Field("name"), name(template), DNSLabel)
		rules(c, template)
	}
}

func groupTemplate(c Cursor, t *v1beta1.PodGroupTemplate) {
	schedulingPolicy(c, podPolicy(&t.SchedulingPolicy))
	if constraints := t.SchedulingConstraints; constraints != nil {
		workload.Topology(c.Field("schedulingConstraints").Field("topology"), constraints.Topology)
	}
	workload.GroupClaims(c.Field("resourceClaims"), t.ResourceClaims)
	if mode := t.DisruptionMode; mode != nil {
		disruptionMode(c, mode.Single != nil, mode.All != nil)
	}
	priority(c, groupTemplateRank(t))
}

func compositeTemplate(c Cursor, t *v1beta1.CompositePodGroupTemplate) {
	schedulingPolicy(c, compositeTemplatePolicy(t))
	if constraints := t.SchedulingConstraints; constraints != nil {
		workload.Topology(c.Field("schedulingConstraints").Field("topology"), constraints.Topology)
	}
	if mode := t.DisruptionMode; mode != nil {
		disruptionMode(c, mode.Single != nil, mode.All != nil)
	}
	priority(c, compositeTemplateRank(t))
	templates(c, t.PodGroupTemplates, t.CompositePodGroupTemplates)
}

func groupTemplateRank(t *v1beta1.PodGroupTemplate) rank {
	return rank{t.PriorityClassName, t.Priority, t.PreemptionPolicy}
}

func compositeTemplateRank(t *v1beta1.CompositePodGroupTemplate) rank {
	return rank{t.PriorityClassName, t.Priority, t.PreemptionPolicy}
}

func compositeTemplatePolicy(t *v1beta1.CompositePodGroupTemplate) policy {
	return compositePolicy(t.SchedulingPolicy.Basic != nil, t.SchedulingPolicy.Gang)
}
