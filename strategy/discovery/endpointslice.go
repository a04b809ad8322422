// Package discovery holds the strategies of the discovery.k8s.io group.
package discovery

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/discovery/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/discovery"
)

// EndpointSlice is the strategy of an EndpointSlice.
var EndpointSlice = &strategy.Strategy[discoveryv1.EndpointSlice]{
	Default:          v1.DefaultEndpointSlice,
	Gates:            gates,
	PrepareCreate:    func(_ Cursor, slice *discoveryv1.EndpointSlice) { dropTopology(slice, nil) },
	PrepareUpdate:    prepareUpdate,
	Generation:       changed,
	GenerationAsSent: true,
	Rules:            rules.EndpointSlice,
	Transition:       rules.EndpointSliceTransition,
	Warnings:         warnings,
}

func gates(c Cursor, slice *discoveryv1.EndpointSlice) {
	for i := range slice.Endpoints {
		c, endpoint := c.Field("endpoints").Index(i).Field("hints"), &slice.Endpoints[i]
		if Gated(c, featuregates.TopologyAwareHints, &endpoint.Hints); endpoint.Hints != nil {
			Gated(c.Field("forNodes"), featuregates.PreferSameTrafficDistribution, &endpoint.Hints.ForNodes)
		}
	}
}

func changed(slice, old *discoveryv1.EndpointSlice) bool {
	return !Equal(&slice.Endpoints, &old.Endpoints) || !Equal(&slice.Ports, &old.Ports) ||
		!Equal(&slice.Labels, &old.Labels) || slice.AddressType != old.AddressType
}

func prepareUpdate(_ Cursor, slice, old *discoveryv1.EndpointSlice) {
	if !Equal(&slice.Endpoints, &old.Endpoints) {
		dropTopology(slice, old)
	}
}

// dropTopology removes what only v1beta1 could write. A node that the old
// slice named there moves to nodeName.
func dropTopology(slice, old *discoveryv1.EndpointSlice) {
	var knownNodes Seen[string]
	if old != nil {
		for i := range old.Endpoints {
			if node := old.Endpoints[i].DeprecatedTopology[corev1.LabelHostname]; DNSSubdomain.Valid(node) {
				knownNodes.Add(node)
			}
		}
	}
	for i := range slice.Endpoints {
		endpoint := &slice.Endpoints[i]
		if node := endpoint.DeprecatedTopology[corev1.LabelHostname]; endpoint.NodeName == nil && knownNodes.Has(node) {
			endpoint.NodeName = new(node)
		}
		endpoint.DeprecatedTopology = nil
	}
}

func warnings(c Cursor, slice, old *discoveryv1.EndpointSlice) {
	if slice.AddressType == discoveryv1.AddressTypeFQDN && old == nil {
		c.Field("spec").Field("addressType").Warn("endpointSlice.fqdn", "nothing in Kubernetes reads FQDN endpoints, and they are being retired; use IPv4 or IPv6")
	}
	// Kubernetes' own controllers are trusted to spell addresses well.
	switch slice.Labels[discoveryv1.LabelManagedBy] {
	case "endpointslice-controller.k8s.io", "endpointslicemirroring-controller.k8s.io":
		return
	}
	if c.Since(featuregates.V1_33) {
		for i := range slice.Endpoints {
			for j, address := range slice.Endpoints[i].Addresses {
				WarnIP(c.Field("endpoints").Index(i).Field("addresses").Index(j), address)
			}
		}
	}
}
