package common

import (
	"k8s.io/apimachinery/pkg/util/intstr"

	. "github.com/kubevet/kubevet/validation"
)

// RoutableIP checks that an address can stand for something on another machine.
func RoutableIP(c Cursor, text string) {
	switch ip := ParseIP(text); {
	case !ip.IsValid():
		LegacyIP(c, text)
	case ip.IsUnspecified(), ip.IsLoopback(), ip.IsLinkLocalUnicast(), ip.IsLinkLocalMulticast():
		c.Invalid("ip.routable", text, "unspecified, loopback and link-local addresses cannot be reached from another machine")
	}
}

// LoadBalancerAddress checks item i of a load balancer's ingress points. The cursor is at the list.
func LoadBalancerAddress(c Cursor, i int, ip, hostname string) {
	if ip != "" {
		LegacyIP(RatchetIPs(c).Index(i).Field("ip"), ip)
	}
	if c := c.Index(i).Field("hostname"); IsOrEmpty(c, hostname, DNSSubdomain) {
		NotAnAddress(c, hostname)
	}
}

// NotAnAddress checks that a host name is not an IP address.
func NotAnAddress(c Cursor, host string) {
	// A name seldom ends in a digit, and to fail at parsing one allocates.
	if n := len(host); n > 0 && '0' <= host[n-1] && host[n-1] <= '9' && ParseIP(host).IsValid() {
		c.Invalid("host.notAnAddress", host, "an IP address will not do here; give the name of the host")
	}
}

// PortNumberOrName checks a port that is given either way.
func PortNumberOrName(c Cursor, port intstr.IntOrString) {
	if port.Type == intstr.String {
		Is(c, port.StrVal, PortName)
	} else {
		Port(c, port.IntVal)
	}
}
