package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Endpoints checks an Endpoints object. Since 1.33 the subsets of an update are
// checked by [EndpointsTransition].
func Endpoints(c Cursor, endpoints *corev1.Endpoints) {
	ObjectName(c, &endpoints.ObjectMeta, DNSSubdomain)
	if c.Creating() || c.Before(featuregates.V1_33) {
		endpointSubsets(c.Field("subsets"), endpoints.Subsets)
	}
}

// EndpointsTransition checks the subsets, if an update changes any of them.
func EndpointsTransition(c Cursor, endpoints, old *corev1.Endpoints) {
	if c.Since(featuregates.V1_33) && !Equal(&endpoints.Subsets, &old.Subsets) {
		endpointSubsets(c.Field("subsets"), endpoints.Subsets)
	}
}

func endpointSubsets(c Cursor, subsets []corev1.EndpointSubset) {
	for i := range subsets {
		c, subset := c.Index(i), &subsets[i]
		if len(subset.Addresses)+len(subset.NotReadyAddresses) == 0 {
			c.Required("endpoints.noAddresses", "a subset needs addresses or notReadyAddresses")
		}
		endpointAddresses(c.Field("addresses"), subset.Addresses)
		endpointAddresses(c.Field("notReadyAddresses"), subset.NotReadyAddresses)
		for j := range subset.Ports {
			c, port := c.Field("ports").Index(j), &subset.Ports[j]
			if IsOrEmpty(c.Field("name"), port.Name, DNSLabel); port.Name == "" && len(subset.Ports) > 1 {
				c.Field("name").Required("endpoints.portName", "with more than one port, each needs a name")
			}
			Port(c.Field("port"), port.Port)
			portProtocol(c.Field("protocol"), port.Protocol)
			IsIfSet(c.Field("appProtocol"), port.AppProtocol, LabelKey)
		}
	}
}

func endpointAddresses(c Cursor, addresses []corev1.EndpointAddress) {
	for i := range addresses {
		c, address := c.Index(i), &addresses[i]
		LegacyIP(c.Field("ip"), address.IP)
		common.RoutableIP(c.Field("ip"), address.IP)
		IsOrEmpty(c.Field("hostname"), address.Hostname, DNSLabel)
		IsIfSet(c.Field("nodeName"), address.NodeName, DNSSubdomain)
	}
}
