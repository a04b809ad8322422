package core

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// ReplicationController is the strategy of a ReplicationController.
var ReplicationController = &strategy.Strategy[corev1.ReplicationController]{
	Default: v1.DefaultReplicationController,
	Status: &strategy.Status[corev1.ReplicationController]{
		Copy:  func(to, from *corev1.ReplicationController) { to.Status = from.Status },
		Rules: rules.ReplicationControllerStatus,
	},
	Gates: func(c Cursor, controller *corev1.ReplicationController) {
		if template := controller.Spec.Template; template != nil {
			workload.PodTemplateGates(c.Field("spec").Field("template"), template)
		}
	},
	Generation: func(controller, old *corev1.ReplicationController) bool { return !Equal(&controller.Spec, &old.Spec) },
	Rules:      rules.ReplicationController,
	Transition: rules.ReplicationControllerTransition,
	Warnings:   controllerWarnings,
	Scale: func(controller *corev1.ReplicationController) strategy.Replicas {
		selector := &metav1.LabelSelector{MatchLabels: controller.Spec.Selector}
		return strategy.Replicas{Wanted: &controller.Spec.Replicas, Observed: controller.Status.Replicas, Selector: selector}
	},
}

func controllerWarnings(c Cursor, controller, old *corev1.ReplicationController) {
	workload.WarnOfName(c, controller.Name)
	template := controller.Spec.Template
	if old != nil {
		template = old.Spec.Template // on update, the server speaks of the template that is replaced
	}
	if template != nil && (old == nil || controller.Generation != old.Generation) {
		workload.PodTemplateWarnings(c.Field("spec").Field("template"), template)
	}
}
