package networking

import (
	"net/netip"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// IPAddress checks an IPAddress, whose name is the address.
func IPAddress(c Cursor, address *networkingv1.IPAddress) {
	if c.Since(featuregates.V1_33) {
		ObjectName(c, &address.ObjectMeta, addressName)
	} else {
		ObjectName(c, &address.ObjectMeta, earlyAddressName)
	}
	c, parent := c.Field("spec").Field("parentRef"), address.Spec.ParentRef
	if Required(c, parent) {
		IsOrEmpty(c.Field("group"), parent.Group, DNSSubdomain)
		RequiredAs(c.Field("resource"), parent.Resource, PathSegment)
		IsOrEmpty(c.Field("namespace"), parent.Namespace, PathSegment)
		RequiredAs(c.Field("name"), parent.Name, PathSegment)
	}
}

// IPAddressTransition keeps an address with its parent.
func IPAddressTransition(c Cursor, address, old *networkingv1.IPAddress) {
	Immutable(c.Field("spec").Field("parentRef"), &address.Spec.ParentRef, &old.Spec.ParentRef)
}

var (
	addressName = &Format{Rule: "ipAddress.name", Want: "an IP address in its standard spelling", Valid: func(name string) bool {
		return ParseIP(name).IsValid() && ParseIP(name).String() == name
	}}
	// earlyAddressName also allows a zone, and IPv4 mapped into IPv6.
	earlyAddressName = &Format{Rule: addressName.Rule, Want: addressName.Want, Valid: func(name string) bool {
		addr, err := netip.ParseAddr(name)
		return err == nil && addr.String() == name
	}}
)
