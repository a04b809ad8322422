package scheduling

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	. "github.com/kubevet/kubevet/validation"
)

// maxUserPriority is the highest priority outside the system's own classes.
const maxUserPriority = 1_000_000_000

// PriorityClass checks a new class. An update answers only to [PriorityClassTransition].
func PriorityClass(c Cursor, class *schedulingv1.PriorityClass) {
	if !c.Creating() {
		return
	}
	ObjectName(c, &class.ObjectMeta, DNSSubdomain)
	switch {
	case isSystemClass(class):
	case strings.HasPrefix(class.Name, "system-"):
		c.Field("metadata").Field("name").Forbidden("priorityClass.systemName",
			`"system-" starts only the two classes that Kubernetes brings along, with their own values; choose another name`)
	case class.Value > maxUserPriority:
		c.Field("value").Forbidden("priorityClass.systemValue", "priorities above %d are kept for the system", maxUserPriority)
	}
	if policy := class.PreemptionPolicy; policy != nil {
		RequiredOneOf(c.Field("preemptionPolicy"), *policy, corev1.PreemptLowerPriority, corev1.PreemptNever)
	}
}

func isSystemClass(class *schedulingv1.PriorityClass) bool {
	return !class.GlobalDefault && (class.Name == "system-cluster-critical" && class.Value == 2_000_000_000 ||
		class.Name == "system-node-critical" && class.Value == 2_000_001_000)
}

// PriorityClassTransition checks an update of a class.
func PriorityClassTransition(c Cursor, class, old *schedulingv1.PriorityClass) {
	if class.Value != old.Value {
		c.Field("value").Forbidden("priorityClass.valueChange", "cannot be changed from %d; create another class", old.Value)
	}
	Immutable(c.Field("preemptionPolicy"), &class.PreemptionPolicy, &old.PreemptionPolicy)
}
