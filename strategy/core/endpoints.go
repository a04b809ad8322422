package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// Endpoints is the strategy of an Endpoints object.
var Endpoints = &strategy.Strategy[corev1.Endpoints]{
	Default:    v1.DefaultEndpoints,
	Rules:      rules.Endpoints,
	Transition: rules.EndpointsTransition,
	Warnings:   endpointsWarnings,
}

func endpointsWarnings(c Cursor, endpoints, _ *corev1.Endpoints) {
	// Kubernetes' own controller is trusted to spell addresses well.
	if c.Before(featuregates.V1_33) || endpoints.Labels["endpoints.kubernetes.io/managed-by"] == "endpoint-controller" {
		return
	}
	for i, subset := range endpoints.Subsets {
		c := c.Field("subsets").Index(i)
		for j := range subset.Addresses {
			WarnIP(c.Field("addresses").Index(j).Field("ip"), subset.Addresses[j].IP)
		}
		for j := range subset.NotReadyAddresses {
			WarnIP(c.Field("notReadyAddresses").Index(j).Field("ip"), subset.NotReadyAddresses[j].IP)
		}
	}
}
