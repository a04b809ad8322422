// Package v1beta1 adds defaults to the types of k8s.io/api/scheduling/v1beta1.
package v1beta1

import (
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// DefaultPodGroup fills in what a PodGroup leaves out.
func DefaultPodGroup(env defaults.Env, group *v1beta1.PodGroup) {
	if group.Spec.DisruptionMode == nil {
		group.Spec.DisruptionMode = &v1beta1.DisruptionMode{Single: &v1beta1.SingleDisruptionMode{}}
	}
	if env.Enabled(featuregates.PodGroupPreemptionPolicy) {
		defaults.Pointer(&group.Spec.PreemptionPolicy, v1beta1.PreemptLowerPriority)
	}
}
