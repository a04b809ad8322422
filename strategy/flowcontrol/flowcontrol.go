// Package flowcontrol holds the strategies of the flowcontrol.apiserver.k8s.io group.
package flowcontrol

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/flowcontrol/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/flowcontrol"
)

// FlowSchema is the strategy of a FlowSchema.
var FlowSchema = &strategy.Strategy[v1.FlowSchema]{
	ClusterScoped: true,
	Default:       v1.DefaultFlowSchema,
	Status: &strategy.Status[v1.FlowSchema]{
		Copy: func(to, from *v1.FlowSchema) { to.Status = from.Status },
		PrepareUpdate: func(_ Cursor, obj, old *v1.FlowSchema) {
			obj.ObjectMeta = keptMetadata(&obj.ObjectMeta, &old.ObjectMeta)
		},
		KeepMetadata: true,
		AnyFinalizer: true,
		Rules:        rules.FlowSchemaStatus,
	},
	Generation: func(obj, old *v1.FlowSchema) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.FlowSchema,
}

// PriorityLevelConfiguration is the strategy of a priority level.
var PriorityLevelConfiguration = &strategy.Strategy[v1.PriorityLevelConfiguration]{
	ClusterScoped: true,
	Default:       v1.DefaultPriorityLevelConfiguration,
	Status: &strategy.Status[v1.PriorityLevelConfiguration]{
		Copy: func(to, from *v1.PriorityLevelConfiguration) { to.Status = from.Status },
		PrepareUpdate: func(_ Cursor, obj, old *v1.PriorityLevelConfiguration) {
			obj.ObjectMeta = keptMetadata(&obj.ObjectMeta, &old.ObjectMeta)
		},
		KeepMetadata: true,
		AnyFinalizer: true,
		Rules:        rules.PriorityLevelConfigurationStatus,
	},
	Generation: func(obj, old *v1.PriorityLevelConfiguration) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.PriorityLevelConfiguration,
	Transition: rules.PriorityLevelConfigurationTransition,
}

// keptMetadata is the metadata after a status update, which changes none of it but the record of who wrote.
func keptMetadata(sent, old *metav1.ObjectMeta) metav1.ObjectMeta {
	kept := *old
	kept.ManagedFields = sent.ManagedFields
	return kept
}
