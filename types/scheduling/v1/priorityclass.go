package v1

import (
	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// PriorityClass names a priority that pods can ask for.
type PriorityClass = schedulingv1.PriorityClass

// DefaultPriorityClass fills in what a PriorityClass leaves out.
func DefaultPriorityClass(_ defaults.Env, class *PriorityClass) {
	defaults.Pointer(&class.PreemptionPolicy, corev1.PreemptLowerPriority)
}
