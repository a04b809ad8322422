package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// Endpoints checks a new Endpoints object; see [EndpointsTransition] for an update.
func Endpoints(c Cursor, endpoints *corev1.Endpoints) {
	if c.Creating() || c.Before(featuregates.V1_33) {
		ObjectName(c, &endpoints.ObjectMeta, DNSSubdomain)
		endpointSubsets(c.Field("subsets"), endpoints.Subsets, false)
	}
}

// EndpointsTransition checks an update. It is more lenient about addresses if it leaves all subsets as they are.
func EndpointsTransition(c Cursor, endpoints, old *corev1.Endpoints) {
	if c.Since(featuregates.V1_33) {
		ObjectName(c, &endpoints.ObjectMeta, DNSSubdomain)
		endpointSubsets(c.Field("subsets"), endpoints.Subsets, Equal(&endpoints.Subsets, &old.Subsets))
	}
}

func endpointSubsets(c Cursor, subsets []corev1.EndpointSubset, unchanged bool) {
	for i := range subsets {
		c, subset := c.Index(i), &subsets[i]
		if len(subset.Addresses)+len(subset.NotReadyAddresses) == 0 {
			c.Required("endpoints.noAddresses", "a subset needs addresses or notReadyAddresses")
		}
		endpointAddresses(c.Field("addresses"), subset.Addresses, unchanged)
		endpointAddresses(c.Field("notReadyAddresses"), subset.NotReadyAddresses, unchanged)
		for j := range subset.Ports {
			c, port := c.Field("ports").Index(j), &subset.Ports[j]
			if IsOrEmpty(c.Field("name"), port.Name, DNSLabel); port.Name == "" && len(subset.Ports) > 1 {
				c.Field("name").Required("endpoints.portName", "with more than one port, each needs a name")
			}
			Port(c.Field("port"), port.Port)
			Protocol(c.Field("protocol"), port.Protocol)
			IsIfSet(c.Field("appProtocol"), port.AppProtocol, LabelKey)
		}
	}
}

func endpointAddresses(c Cursor, addresses []corev1.EndpointAddress, unchanged bool) {
	for i := range addresses {
		c, address := c.Index(i), &addresses[i]
		if !unchanged {
			LegacyIP(c.Field("ip"), address.IP)
		}
		RoutableIP(c.Field("ip"), address.IP)
		IsOrEmpty(c.Field("hostname"), address.Hostname, DNSLabel)
		IsIfSet(c.Field("nodeName"), address.NodeName, DNSSubdomain)
	}
}
