// Package v1 adds to the types of k8s.io/api/discovery/v1 what that package
// leaves out: their defaults. Its types are aliases, so either name will do.
package v1

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// EndpointSlice and its parts.
type (
	EndpointSlice = discoveryv1.EndpointSlice
	Endpoint      = discoveryv1.Endpoint
	EndpointHints = discoveryv1.EndpointHints
	EndpointPort  = discoveryv1.EndpointPort
)

// DefaultEndpointSlice fills in what an EndpointSlice leaves out.
func DefaultEndpointSlice(_ defaults.Env, slice *EndpointSlice) {
	for i := range slice.Ports {
		defaults.Pointer(&slice.Ports[i].Name, "")
		defaults.Pointer(&slice.Ports[i].Protocol, corev1.ProtocolTCP)
	}
}
