package apps

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// ReplicaSet checks a ReplicaSet.
func ReplicaSet(c Cursor, set *appsv1.ReplicaSet) {
	if c.Creating() || c.Before(featuregates.V1_34) {
		ObjectName(c, &set.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &set.Spec
	NonNegativeIfSet(c.Field("replicas"), spec.Replicas)
	NonNegative(c.Field("minReadySeconds"), spec.MinReadySeconds)
	replicatedPods(c, spec.Selector, &spec.Template)
}

// replicatedPods checks the selector and the template of the spec at c.
func replicatedPods(c Cursor, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) {
	if usableSelector(c.Field("selector"), selector) {
		c := c.Field("template")
		workload.Selected(c, selector, template.Labels)
		core.PodTemplateSpec(c, template)
		workload.LongRunning(c, template)
	}
}

// usableSelector checks a selector, and reports whether the server goes on to the template.
func usableSelector(c Cursor, selector *metav1.LabelSelector) bool {
	Required(c, selector)
	workload.NarrowSelector(c, selector)
	before := c.ErrorCount()
	if LabelSelector(c, selector); c.ErrorCount() == before {
		return true
	}
	c.Invalid("workload.unusableSelector", Omitted, "is malformed, so the template has not been checked")
	return false
}

// ReplicaSetTransition checks an update of a ReplicaSet.
func ReplicaSetTransition(c Cursor, set, old *appsv1.ReplicaSet) {
	Immutable(c.Field("spec").Field("selector"), &set.Spec.Selector, &old.Spec.Selector)
}

// ReplicaSetStatus checks the status of a ReplicaSet.
func ReplicaSetStatus(c Cursor, set *appsv1.ReplicaSet) {
	c, status := c.Field("status"), &set.Status
	workload.Replicas(c, status.ObservedGeneration, status.Replicas, status.ReadyReplicas, status.AvailableReplicas)
	workload.SomeReplicas(c.Field("fullyLabeledReplicas"), status.FullyLabeledReplicas, status.Replicas)
	NonNegativeIfSet(c.Field("terminatingReplicas"), status.TerminatingReplicas)
}
