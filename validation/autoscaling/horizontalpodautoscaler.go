package autoscaling

import (
	"slices"

	v2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// HorizontalPodAutoscaler checks an autoscaler. The paths are those of
// autoscaling/v2, whichever version it was sent in.
func HorizontalPodAutoscaler(c Cursor, autoscaler *v2.HorizontalPodAutoscaler) {
	if c.Creating() {
		ObjectName(c, &autoscaler.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &autoscaler.Spec
	scaleTarget(c.Field("scaleTargetRef"), &spec.ScaleTargetRef)
	replicaRange(c, spec)
	for i := range spec.Metrics {
		metric(c.Field("metrics").Index(i), &spec.Metrics[i])
	}
	if behavior := spec.Behavior; behavior != nil {
		scalingRules(c.Field("behavior").Field("scaleUp"), behavior.ScaleUp)
		scalingRules(c.Field("behavior").Field("scaleDown"), behavior.ScaleDown)
	}
}

// HorizontalPodAutoscalerStatus checks the status of an autoscaler.
func HorizontalPodAutoscalerStatus(c Cursor, autoscaler *v2.HorizontalPodAutoscaler) {
	c, status := c.Field("status"), &autoscaler.Status
	NonNegative(c.Field("currentReplicas"), status.CurrentReplicas)
	NonNegative(c.Field("desiredReplicas"), status.DesiredReplicas)
	for i := range status.Conditions {
		NonNegativeIfSet(c.Field("conditions").Index(i).Field("observedGeneration"), status.Conditions[i].ObservedGeneration)
	}
}

func scaleTarget(c Cursor, target *v2.CrossVersionObjectReference) {
	objectReference(c, target)
	if c.Before(featuregates.V1_34) {
		return
	}
	version, err := schema.ParseGroupVersion(target.APIVersion)
	if err != nil || version.Group == "" && target.Kind != "ReplicationController" {
		// With the kind in the message, the ratchet holds only while that stays too.
		c.Field("apiVersion").Ratchet().Invalid("autoscaler.targetVersion", target.APIVersion, `has to be the group and version of kind %q, such as "apps/v1"`, target.Kind)
	}
}

func objectReference(c Cursor, reference *v2.CrossVersionObjectReference) {
	RequiredAs(c.Field("kind"), reference.Kind, PathSegment)
	RequiredAs(c.Field("name"), reference.Name, PathSegment)
}

func replicaRange(c Cursor, spec *v2.HorizontalPodAutoscalerSpec) {
	if spec.MaxReplicas == 0 && c.Since(featuregates.V1_36) {
		c.Field("maxReplicas").Required("required", "set it to the most replicas that may run")
	} else {
		AtLeast(c.Field("maxReplicas"), spec.MaxReplicas, 1)
	}
	if spec.MinReplicas == nil {
		return
	}
	if spec.MaxReplicas < *spec.MinReplicas {
		c.Field("maxReplicas").Invalid("autoscaler.replicaRange", spec.MaxReplicas, "has to be at least minReplicas, which is %d", *spec.MinReplicas)
	}
	if !NonNegative(c.Field("minReplicas"), *spec.MinReplicas) || *spec.MinReplicas > 0 {
		return
	}
	if !c.Enabled(featuregates.HPAScaleToZero) {
		c.Field("minReplicas").Ratchet().Invalid("autoscaler.scaleToZero", 0, "has to be 1 or more while the feature gate HPAScaleToZero is off")
	}
	if !slices.ContainsFunc(spec.Metrics, needsNoPods) {
		c.Field("metrics").Forbidden("autoscaler.metricAtZero", "with minReplicas 0 there may be no pod to measure; add an Object or External metric")
	}
}

func needsNoPods(metric v2.MetricSpec) bool {
	return metric.Type == v2.ObjectMetricSourceType || metric.Type == v2.ExternalMetricSourceType
}

func scalingRules(c Cursor, rules *v2.HPAScalingRules) {
	if rules == nil {
		return
	}
	if window := rules.StabilizationWindowSeconds; window != nil {
		Between(c.Field("stabilizationWindowSeconds"), *window, 0, 3600)
	}
	OneOfIfSet(c.Field("selectPolicy"), rules.SelectPolicy, v2.MaxChangePolicySelect, v2.MinChangePolicySelect, v2.DisabledPolicySelect)
	if rules.Tolerance != nil {
		NonNegativeQuantity(c.Field("tolerance"), *rules.Tolerance)
	}
	NotEmpty(c.Field("policies"), len(rules.Policies))
	for i := range rules.Policies {
		c, policy := c.Field("policies").Index(i), &rules.Policies[i]
		OneOf(c.Field("type"), policy.Type, v2.PodsScalingPolicy, v2.PercentScalingPolicy)
		AtLeast(c.Field("value"), policy.Value, 1)
		Between(c.Field("periodSeconds"), policy.PeriodSeconds, 1, 1800)
	}
}
