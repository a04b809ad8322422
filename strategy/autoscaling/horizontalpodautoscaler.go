package autoscaling

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v2 "github.com/kubevet/kubevet/types/autoscaling/v2"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/autoscaling"
)

// HorizontalPodAutoscaler is the strategy of a HorizontalPodAutoscaler.
var HorizontalPodAutoscaler = &strategy.Strategy[v2.HorizontalPodAutoscaler]{
	Default: v2.DefaultHorizontalPodAutoscaler,
	Status: &strategy.Status[v2.HorizontalPodAutoscaler]{
		Copy:          func(to, from *v2.HorizontalPodAutoscaler) { to.Status = from.Status },
		PrepareUpdate: forgetObservedGenerations,
		Rules:         rules.HorizontalPodAutoscalerStatus,
	},
	Gates: autoscalerGates,
	// Whether an autoscaler counts generations depends on a gate.
	PrepareCreate: func(c Cursor, autoscaler *v2.HorizontalPodAutoscaler) {
		if c.Enabled(featuregates.HPAGeneration) {
			autoscaler.Generation = 1
		}
	},
	PrepareUpdate: func(c Cursor, autoscaler, old *v2.HorizontalPodAutoscaler) {
		if c.Enabled(featuregates.HPAGeneration) && !Equal(&autoscaler.Spec, &old.Spec) {
			autoscaler.Generation++
		}
	},
	Rules: rules.HorizontalPodAutoscaler,
}

func autoscalerGates(c Cursor, autoscaler *v2.HorizontalPodAutoscaler) {
	behavior := autoscaler.Spec.Behavior
	if behavior == nil {
		return
	}
	c = c.Field("spec").Field("behavior")
	if up := behavior.ScaleUp; up != nil {
		Gated(c.Field("scaleUp").Field("tolerance"), featuregates.HPAConfigurableTolerance, &up.Tolerance)
	}
	if down := behavior.ScaleDown; down != nil {
		Gated(c.Field("scaleDown").Field("tolerance"), featuregates.HPAConfigurableTolerance, &down.Tolerance)
	}
}

// forgetObservedGenerations is for the conditions in an annotation of
// autoscaling/v1, where decoding does not see what a release lacks.
func forgetObservedGenerations(c Cursor, autoscaler, _ *v2.HorizontalPodAutoscaler) {
	if c.Before(featuregates.V1_37) {
		for i := range autoscaler.Status.Conditions {
			autoscaler.Status.Conditions[i].ObservedGeneration = nil
		}
	}
}
