package scheduling

import (
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// WorkloadTransition checks an update of a Workload, which may only reorder its templates and resize their gangs.
func WorkloadTransition(c Cursor, w, old *v1beta1.Workload) {
	c, spec, was := c.Field("spec"), &w.Spec, &old.Spec
	Immutable(c.Field("controllerRef"), &spec.ControllerRef, &was.ControllerRef)
	hasComposites := len(spec.CompositePodGroupTemplates) > 0
	if (len(spec.PodGroupTemplates) > 0) != (len(was.PodGroupTemplates) > 0) || hasComposites != (len(was.CompositePodGroupTemplates) > 0) {
		oneSortOfTemplate(c, spec)
	}
	templateListTransition(c.Field("podGroupTemplates"), spec.PodGroupTemplates, was.PodGroupTemplates, groupName, groupTemplateTransition)
	c = c.Field("compositePodGroupTemplates")
	transition := compositeTemplateTransition
	if workload.Frozen(c, featuregates.CompositePodGroup, hasComposites, &spec.CompositePodGroupTemplates, &was.CompositePodGroupTemplates) {
		transition = func(Cursor, *v1beta1.CompositePodGroupTemplate, *v1beta1.CompositePodGroupTemplate) {} // the server looks no deeper
	}
	templateListTransition(c, spec.CompositePodGroupTemplates, was.CompositePodGroupTemplates, compositeName, transition)
}

// templateListTransition pairs the templates by name, and looks into them once every one has its partner.
func templateListTransition[T any](c Cursor, list, old []T, name func(*T) string, transition func(c Cursor, t, old *T)) {
	if Equal(&list, &old) {
		return
	}
	before := c.ErrorCount()
	MaxItems(c, len(list), v1beta1.WorkloadMaxPodGroupTemplates)
	partners := make(map[string]*T, len(old))
	for i := len(old) - 1; i >= 0; i-- {
		partners[name(&old[i])] = &old[i]
	}
	var kept Seen[string]
	for i := range list {
		if kept.Add(name(&list[i])); partners[name(&list[i])] == nil {
			c.Index(i).Forbidden("workload.templateAdded", "a template cannot be added to an existing Workload")
		}
	}
	for gone := range partners {
		if !kept.Has(gone) {
			c.Forbidden("workload.templateRemoved", "template %q cannot be removed", gone)
		}
	}
	if c.ErrorCount() > before {
		return
	}
	var names Seen[string]
	for i := range list {
		names.Unique(c.Index(i), name(&list[i]))
		transition(c.Index(i), &list[i], partners[name(&list[i])])
	}
}

func groupTemplateTransition(c Cursor, t, old *v1beta1.PodGroupTemplate) {
	schedulingPolicyTransition(c, podPolicy(&t.SchedulingPolicy), podPolicy(&old.SchedulingPolicy))
	gatedImmutable(c.Field("schedulingConstraints"), featuregates.TopologyAwareWorkloadScheduling, &t.SchedulingConstraints, &old.SchedulingConstraints)
	workload.GroupClaimsTransition(c.Field("resourceClaims"), &t.ResourceClaims, &old.ResourceClaims)
	Immutable(c.Field("disruptionMode"), &t.DisruptionMode, &old.DisruptionMode)
	priorityTransition(c, groupTemplateRank(t), groupTemplateRank(old))
}

func compositeTemplateTransition(c Cursor, t, old *v1beta1.CompositePodGroupTemplate) {
	if levels(t) > 4*v1beta1.WorkloadMaxTreeDepth {
		return // it is refused for its depth, and each level would compare all below it again
	}
	schedulingPolicyTransition(c, compositeTemplatePolicy(t), compositeTemplatePolicy(old))
	Immutable(c.Field("schedulingConstraints"), &t.SchedulingConstraints, &old.SchedulingConstraints)
	Immutable(c.Field("disruptionMode"), &t.DisruptionMode, &old.DisruptionMode)
	priorityTransition(c, compositeTemplateRank(t), compositeTemplateRank(old))
	templateListTransition(c.Field("podGroupTemplates"), t.PodGroupTemplates, old.PodGroupTemplates, groupName, groupTemplateTransition)
	templateListTransition(c.Field("compositePodGroupTemplates"), t.CompositePodGroupTemplates, old.CompositePodGroupTemplates, compositeName, compositeTemplateTransition)
}
