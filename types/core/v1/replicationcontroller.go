package v1

import (
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// ReplicationController and its parts.
type (
	ReplicationController       = corev1.ReplicationController
	ReplicationControllerSpec   = corev1.ReplicationControllerSpec
	ReplicationControllerStatus = corev1.ReplicationControllerStatus
)

// DefaultReplicationController fills in what a ReplicationController leaves out.
// Its selector and its own labels are those of its template.
func DefaultReplicationController(env defaults.Env, controller *ReplicationController) {
	spec := &controller.Spec
	defaults.Pointer(&spec.Replicas, 1)
	if spec.Template == nil {
		return
	}
	DefaultPodTemplateSpec(env, spec.Template)
	if len(spec.Selector) == 0 {
		spec.Selector = maps.Clone(spec.Template.Labels)
	}
	if len(controller.Labels) == 0 {
		controller.Labels = maps.Clone(spec.Template.Labels)
	}
}
