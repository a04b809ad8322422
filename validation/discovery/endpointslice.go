// Package discovery holds the rules of the discovery.k8s.io group. Run one with
// [validation.Check], or all of a kind's through its strategy.
package discovery

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// EndpointSlice checks an EndpointSlice. Since 1.33 the endpoints of an update
// are checked by [EndpointSliceTransition].
func EndpointSlice(c Cursor, slice *discoveryv1.EndpointSlice) {
	ObjectName(c, &slice.ObjectMeta, DNSSubdomain)
	RequiredOneOf(c.Field("addressType"), slice.AddressType, discoveryv1.AddressTypeFQDN, discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6)
	ports(c.Field("ports"), slice.Ports)
	if c.Creating() || c.Before(featuregates.V1_33) {
		endpoints(c.Field("endpoints"), slice)
	}
}

// EndpointSliceTransition checks what an update changes.
func EndpointSliceTransition(c Cursor, slice, old *discoveryv1.EndpointSlice) {
	Immutable(c.Field("addressType"), &slice.AddressType, &old.AddressType)
	if c.Since(featuregates.V1_33) && !Equal(&slice.Endpoints, &old.Endpoints) {
		endpoints(c.Field("endpoints"), slice)
	}
}

func endpoints(c Cursor, slice *discoveryv1.EndpointSlice) {
	fits := MaxItems(c, len(slice.Endpoints), 1000)
	for i := range slice.Endpoints {
		c, endpoint := c.Index(i), &slice.Endpoints[i]
		if fits || c.Since(featuregates.V1_37) && c.Enabled(featuregates.DeclarativeValidationBeta) {
			NotEmpty(c.Field("addresses"), len(endpoint.Addresses))
			MaxItems(c.Field("addresses"), len(endpoint.Addresses), 100)
		}
		if !fits {
			continue
		}
		addresses(c.Field("addresses"), endpoint.Addresses, slice.AddressType)
		IsIfSet(c.Field("hostname"), endpoint.Hostname, DNSLabel)
		IsIfSet(c.Field("nodeName"), endpoint.NodeName, DNSSubdomain)
		topology(c.Field("deprecatedTopology"), endpoint.DeprecatedTopology)
		if endpoint.Hints != nil {
			hints(c.Field("hints"), endpoint.Hints)
		}
	}
}

func topology(c Cursor, labels map[string]string) {
	MaxItems(c, len(labels), 16)
	Labels(c, labels)
	if _, ok := labels[corev1.LabelTopologyZone]; ok {
		c.Key(corev1.LabelTopologyZone).Error(field.ErrorTypeInternal, "endpointSlice.topologyZone", Omitted, "the zone belongs in the field zone")
	}
}

func addresses(c Cursor, addresses []string, addressType discoveryv1.AddressType) {
	for i, address := range addresses {
		switch addressType {
		case discoveryv1.AddressTypeFQDN:
			RequiredAs(c.Index(i), address, FullyQualifiedDomain)
		case discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6:
			ipAddress(c, i, address, addressType)
		}
	}
}

func ipAddress(c Cursor, i int, address string, addressType discoveryv1.AddressType) {
	familyAt := c.Index(i)
	if c.Since(featuregates.V1_33) {
		wellFormed := IP
		if addressType == discoveryv1.AddressTypeIPv4 {
			wellFormed = LegacyIP
		}
		if !wellFormed(c.Index(i), address) {
			return
		}
		familyAt = c
	}
	if string(IPFamily(address)) != string(addressType) {
		familyAt.Invalid("endpointSlice.addressFamily", address, "has to be an %s address, as addressType says", addressType)
	}
	common.RoutableIP(c.Index(i), address)
}

func hints(c Cursor, hints *discoveryv1.EndpointHints) {
	const most = 8
	var zones, nodes Seen[string]
	if !MaxItems(c.Field("forZones"), len(hints.ForZones), most) {
		return
	}
	for i, zone := range hints.ForZones {
		c := c.Field("forZones").Index(i).Field("name")
		zones.Unique(c, zone.Name)
		Is(c, zone.Name, LabelValue)
	}
	if !MaxItems(c.Field("forNodes"), len(hints.ForNodes), most) {
		return
	}
	for i, node := range hints.ForNodes {
		c := c.Field("forNodes").Index(i).Field("name")
		nodes.Unique(c, node.Name)
		Is(c, node.Name, DNSSubdomain)
	}
}

func ports(c Cursor, ports []discoveryv1.EndpointPort) {
	if !MaxItems(c, len(ports), 20000) {
		return
	}
	var names Seen[string]
	for i := range ports {
		c, port := c.Index(i), &ports[i]
		if port.Name != nil {
			IsOrEmpty(c.Field("name"), *port.Name, DNSLabel)
			names.Unique(c.Field("name"), *port.Name)
		}
		if Required(c.Field("protocol"), port.Protocol) {
			OneOf(c.Field("protocol"), *port.Protocol, "SCTP", "TCP", "UDP")
		}
		IsIfSet(c.Field("appProtocol"), port.AppProtocol, LabelKey)
	}
}
