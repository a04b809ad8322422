package v2

import (
	autoscalingv2 "k8s.io/api/autoscaling/v2"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/autoscaling/internal/carried"
	"github.com/kubevet/kubevet/types/defaults"
)

// HorizontalPodAutoscaler and its parts.
type (
	HorizontalPodAutoscaler         = autoscalingv2.HorizontalPodAutoscaler
	HorizontalPodAutoscalerSpec     = autoscalingv2.HorizontalPodAutoscalerSpec
	HorizontalPodAutoscalerStatus   = autoscalingv2.HorizontalPodAutoscalerStatus
	HorizontalPodAutoscalerBehavior = autoscalingv2.HorizontalPodAutoscalerBehavior
	HPAScalingRules                 = autoscalingv2.HPAScalingRules
	MetricSpec                      = autoscalingv2.MetricSpec
	MetricStatus                    = autoscalingv2.MetricStatus
	MetricTarget                    = autoscalingv2.MetricTarget
)

// DefaultHorizontalPodAutoscaler fills in what an autoscaler leaves out, and
// removes the annotations that stand for its fields in autoscaling/v1.
func DefaultHorizontalPodAutoscaler(env defaults.Env, autoscaler *HorizontalPodAutoscaler) {
	carried.Remove(autoscaler.Annotations)
	if env.Since(featuregates.V1_33) {
		delete(autoscaler.Annotations, carried.ScaleUpTolerance)
		delete(autoscaler.Annotations, carried.ScaleDownTolerance)
	}
	spec := &autoscaler.Spec
	defaults.Pointer(&spec.MinReplicas, 1)
	if len(spec.Metrics) == 0 {
		spec.Metrics = []MetricSpec{carried.CPUTarget(carried.DefaultCPUTarget)}
	}
	if behavior := spec.Behavior; behavior != nil {
		defaultScalingRules(env, &behavior.ScaleUp, autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15})
		defaultScalingRules(env, &behavior.ScaleDown)
		// The window for scaling down is a flag of the controller.
		defaults.Pointer(&behavior.ScaleUp.StabilizationWindowSeconds, 0)
	}
}

func defaultScalingRules(env defaults.Env, field **HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) {
	defaults.Pointer(field, HPAScalingRules{})
	rules := *field
	defaults.Pointer(&rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
	if rules.Policies == nil || env.Stored && len(rules.Policies) == 0 {
		rules.Policies = append(rules.Policies, policies...)
		rules.Policies = append(rules.Policies, autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15})
	}
}
