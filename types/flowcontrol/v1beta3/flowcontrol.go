// Package v1beta3 defaults and converts the priority levels of
// k8s.io/api/flowcontrol/v1beta3. There a share of zero means the default, and
// an annotation says when it really means zero.
package v1beta3

import (
	"maps"

	flowcontrolv1beta3 "k8s.io/api/flowcontrol/v1beta3"

	"github.com/kubevet/kubevet/types/defaults"
	v1 "github.com/kubevet/kubevet/types/flowcontrol/v1"
	"github.com/kubevet/kubevet/types/internal/convert"
)

const reallyZero = flowcontrolv1beta3.PriorityLevelPreserveZeroConcurrencySharesKey

// DefaultPriorityLevelConfiguration fills in what a priority level leaves out.
func DefaultPriorityLevelConfiguration(env defaults.Env, level *flowcontrolv1beta3.PriorityLevelConfiguration) {
	hub := convert.Alike[v1.PriorityLevelConfiguration](level)
	if _, ok := level.Annotations[reallyZero]; ok && hub.Spec.Limited != nil {
		defaults.Pointer(&hub.Spec.Limited.NominalConcurrencyShares, 0)
	}
	v1.DefaultPriorityLevelConfiguration(env, hub)
	*level = *convert.Alike[flowcontrolv1beta3.PriorityLevelConfiguration](hub)
}

// PriorityLevelConfigurationToHub converts a priority level to v1. The two share memory.
func PriorityLevelConfigurationToHub(level *flowcontrolv1beta3.PriorityLevelConfiguration) *v1.PriorityLevelConfiguration {
	hub := convert.Alike[v1.PriorityLevelConfiguration](level)
	hub.Annotations = maps.Clone(hub.Annotations)
	delete(hub.Annotations, reallyZero)
	if hub.Spec.Limited != nil {
		defaults.Pointer(&hub.Spec.Limited.NominalConcurrencyShares, 0)
	}
	return hub
}

// PriorityLevelConfigurationFromHub is the reverse of [PriorityLevelConfigurationToHub].
func PriorityLevelConfigurationFromHub(hub *v1.PriorityLevelConfiguration) *flowcontrolv1beta3.PriorityLevelConfiguration {
	level := convert.Alike[flowcontrolv1beta3.PriorityLevelConfiguration](hub)
	if limited := level.Spec.Limited; limited != nil && limited.NominalConcurrencyShares == 0 {
		level.Annotations = map[string]string{reallyZero: ""}
		maps.Copy(level.Annotations, hub.Annotations)
	}
	return level
}
