// Package v1alpha3 adds defaults to the types of k8s.io/api/scheduling/v1alpha3.
package v1alpha3

import (
	"k8s.io/api/scheduling/v1alpha3"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// DefaultCompositePodGroup fills in what a CompositePodGroup leaves out.
func DefaultCompositePodGroup(env defaults.Env, group *v1alpha3.CompositePodGroup) {
	if group.Spec.DisruptionMode == nil {
		group.Spec.DisruptionMode = &v1alpha3.CompositeDisruptionMode{Single: &v1alpha3.SingleCompositeDisruptionMode{}}
	}
	if env.Enabled(featuregates.PodGroupPreemptionPolicy) {
		defaults.Pointer(&group.Spec.PreemptionPolicy, v1alpha3.PreemptLowerPriority)
	}
}
