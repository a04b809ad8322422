// Package carried says how autoscaling/v1 carries the fields of autoscaling/v2.
package carried

import (
	v2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
)

// The annotations that hold, as JSON, what v1 has no field for.
const (
	Metrics        = "autoscaling.alpha.kubernetes.io/metrics"
	Behavior       = "autoscaling.alpha.kubernetes.io/behavior"
	CurrentMetrics = "autoscaling.alpha.kubernetes.io/current-metrics"
	Conditions     = "autoscaling.alpha.kubernetes.io/conditions"
)

// The server reserves these annotations too, but never reads them.
const (
	ScaleUpTolerance   = "autoscaling.alpha.kubernetes.io/scale-up-tolerance"
	ScaleDownTolerance = "autoscaling.alpha.kubernetes.io/scale-down-tolerance"
)

// Remove deletes the annotations that hold fields.
func Remove(annotations map[string]string) {
	for _, key := range [...]string{Metrics, Behavior, CurrentMetrics, Conditions} {
		delete(annotations, key)
	}
}

// DefaultCPUTarget is the percentage that an autoscaler without metrics aims at.
const DefaultCPUTarget = 80

// CPUTarget is the one metric that v1 has a field for.
func CPUTarget(percent int32) v2.MetricSpec {
	return v2.MetricSpec{Type: v2.ResourceMetricSourceType, Resource: &v2.ResourceMetricSource{
		Name:   corev1.ResourceCPU,
		Target: v2.MetricTarget{Type: v2.UtilizationMetricType, AverageUtilization: &percent},
	}}
}
