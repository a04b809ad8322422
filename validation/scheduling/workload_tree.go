package scheduling

import (
	"k8s.io/api/scheduling/v1beta1"

	. "github.com/kubevet/kubevet/validation"
)

// templateTree checks what concerns all the templates of a Workload together.
func templateTree(c Cursor, spec *v1beta1.WorkloadSpec) {
	var walk treeWalk
	walk.visit(c, spec.PodGroupTemplates, spec.CompositePodGroupTemplates)
	if walk.priorities.Len() > 1 {
		c.Invalid("workload.onePriority", Omitted, "every template has to have the same priority and priorityClassName")
	}
	for i := range spec.CompositePodGroupTemplates {
		if n := levels(&spec.CompositePodGroupTemplates[i]); n > v1beta1.WorkloadMaxTreeDepth {
			c.Field("compositePodGroupTemplates").Index(i).
				Invalid("workload.treeDepth", Omitted, "has %d levels of templates; the limit is %d", n, v1beta1.WorkloadMaxTreeDepth)
		}
	}
}

// levels counts a composite template without children as if it had some.
func levels(t *v1beta1.CompositePodGroupTemplate) int {
	below := 1
	for i := range t.CompositePodGroupTemplates {
		below = max(below, levels(&t.CompositePodGroupTemplates[i]))
	}
	return 1 + below
}

// A treeWalk holds what the templates so far had.
type treeWalk struct {
	names      Seen[string]
	priorities Seen[priorityKey]
}

type priorityKey struct {
	class    string
	hasValue bool
	value    int32
}

func (w *treeWalk) visit(c Cursor, groups []v1beta1.PodGroupTemplate, composites []v1beta1.CompositePodGroupTemplate) {
	var siblings Seen[string]
	for i := range groups {
		w.add(c.Field("podGroupTemplates").Index(i), &siblings, groups[i].Name, groupTemplateRank(&groups[i]))
	}
	siblings = Seen[string]{}
	for i := range composites {
		c, t := c.Field("compositePodGroupTemplates").Index(i), &composites[i]
		w.add(c, &siblings, t.Name, compositeTemplateRank(t))
		if len(t.PodGroupTemplates)+len(t.CompositePodGroupTemplates) == 0 {
			c.Invalid("workload.emptyComposite", t.Name, "needs podGroupTemplates or compositePodGroupTemplates")
		}
	}
	for i := range composites {
		w.visit(c.Field("compositePodGroupTemplates").Index(i), composites[i].PodGroupTemplates, composites[i].CompositePodGroupTemplates)
	}
}

func (w *treeWalk) add(c Cursor, siblings *Seen[string], name string, r rank) {
	// A name that recurs in its own list is that list's error.
	if w.names.Add(name) {
		siblings.Add(name)
	} else if !siblings.Has(name) {
		c.Field("name").Duplicate("workload.templateName", name, "another template of this Workload has it too; each needs its own")
	}
	key := priorityKey{class: r.class, hasValue: r.priority != nil}
	if key.hasValue {
		key.value = *r.priority
	}
	w.priorities.Add(key)
}
