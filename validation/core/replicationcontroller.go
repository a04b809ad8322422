package core

import (
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// ReplicationController checks a ReplicationController.
func ReplicationController(c Cursor, controller *corev1.ReplicationController) {
	if c.Before(featuregates.V1_35) {
		ObjectName(c, &controller.ObjectMeta, DNSSubdomain)
	} else if c.Creating() {
		ObjectName(c, &metav1.ObjectMeta{Name: controller.Name}, DNSSubdomain) // the prefix goes unchecked
	}
	c, spec := c.Field("spec"), &controller.Spec
	controllerCounts(c, spec)
	NotEmpty(c.Field("selector"), len(spec.Selector))
	if c := c.Field("template"); Required(c, spec.Template) {
		workload.Selected(c, &metav1.LabelSelector{MatchLabels: spec.Selector}, spec.Template.Labels)
		PodTemplateSpec(c, spec.Template)
		workload.LongRunning(c, spec.Template)
	}
}

func controllerCounts(c Cursor, spec *corev1.ReplicationControllerSpec) {
	if c.Since(featuregates.V1_34) && c.Before(featuregates.V1_36) &&
		c.Enabled(featuregates.DeclarativeValidation) && c.Enabled(featuregates.DeclarativeValidationTakeover) {
		c = c.Ratchet()
	}
	NonNegativeIfSet(c.Field("replicas"), spec.Replicas)
	NonNegative(c.Field("minReadySeconds"), spec.MinReadySeconds)
}

// controllerNotePrefix starts the annotations that say which fields of a ReplicaSet
// were lost when it was shown as a ReplicationController.
const controllerNotePrefix = "non-convertible.kubernetes.io/"

// ReplicationControllerTransition checks an update of a ReplicationController.
func ReplicationControllerTransition(c Cursor, controller, old *corev1.ReplicationController) {
	for key, note := range old.Annotations {
		name, lost := strings.CutPrefix(key, controllerNotePrefix)
		switch {
		case !lost:
		case name != "selector":
			c.Field(name).NotFound("replicationController.lostField", note, "the stored annotation %s names no field that can be lost, which blocks every update", key)
		case !maps.Equal(controller.Spec.Selector, old.Spec.Selector):
			c.Field("spec").Field("selector").Invalid("replicationController.lostSelector", controller.Spec.Selector, "cannot be changed, because the stored object has the annotation %s", key)
		}
	}
}

// ReplicationControllerStatus checks the status of a ReplicationController.
func ReplicationControllerStatus(c Cursor, controller *corev1.ReplicationController) {
	c, status := c.Field("status"), &controller.Status
	workload.Replicas(c, status.ObservedGeneration, status.Replicas, status.ReadyReplicas, status.AvailableReplicas)
	workload.SomeReplicas(c.Field("fullyLabeledReplicas"), status.FullyLabeledReplicas, status.Replicas)
}
