package v1

import (
	v2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/autoscaling/internal/carried"
	"github.com/kubevet/kubevet/types/defaults"
)

// The annotation for spec.behavior is JSON with Go's field names, and with null
// for what is not set.
type (
	behavior[Rules any] struct{ ScaleUp, ScaleDown *Rules }

	scalingRules struct {
		StabilizationWindowSeconds *int32
		SelectPolicy               *v2.ScalingPolicySelect
		Policies                   []scalingPolicy
		Tolerance                  *resource.Quantity
	}
	scalingRulesWithoutTolerance struct {
		StabilizationWindowSeconds *int32
		SelectPolicy               *v2.ScalingPolicySelect
		Policies                   []scalingPolicy
	}
	scalingPolicy struct {
		Type                 v2.HPAScalingPolicyType
		Value, PeriodSeconds int32
	}
)

// respellBehavior leaves out the tolerances for a release that does not know them.
func respellBehavior(env defaults.Env, meta *metav1.ObjectMeta) {
	if env.Since(featuregates.V1_33) {
		return
	}
	if b := read[behavior[scalingRulesWithoutTolerance]](meta, carried.Behavior); b.ScaleUp != nil || b.ScaleDown != nil {
		write(meta, carried.Behavior, b)
	}
}
