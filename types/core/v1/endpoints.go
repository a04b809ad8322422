package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// Endpoints is the forerunner of EndpointSlice.
type Endpoints = corev1.Endpoints

// DefaultEndpoints fills in what an Endpoints object leaves out.
func DefaultEndpoints(_ defaults.Env, endpoints *Endpoints) {
	for _, subset := range endpoints.Subsets {
		for i := range subset.Ports {
			defaults.Value(&subset.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	}
}
