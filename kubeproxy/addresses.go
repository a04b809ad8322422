package kubeproxy

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// kube-proxy reads addresses leniently in every release, whatever its gates.

func address(c Cursor, text string) {
	if !ParseIP(text).IsValid() {
		IP(c, text)
	}
}

func addressRange(c Cursor, text string) bool { return ParseCIDR(text).IsValid() || CIDR(c, text) }

func addressAndPort(c Cursor, text string) {
	host, port, _ := net.SplitHostPort(text) // both are empty if that fails
	if n, _ := strconv.Atoi(port); !ParseIP(host).IsValid() || n < 1 || n > 65535 {
		c.Invalid("kubeProxy.bindAddress", text, "has to be an IP address, with or without a port from 1 to 65535, such as 0.0.0.0:10256 or [::1]:10249")
	}
}

// primary stands for the node's own addresses.
const primary = "primary"

// keywords holds the IPv4 range of the words that 1.37 adds.
var keywords = map[string]string{"localhost": "127.0.0.0/8", "all": "0.0.0.0/0"}

func nodePortAddresses(c Cursor, addresses []string) {
	for i, text := range addresses {
		switch combines := c.Since(featuregates.V1_37); {
		case text == primary && len(addresses) > 1 && !combines:
			c.Index(i).Invalid("kubeProxy.primaryAlone", text, "stands alone before 1.37; remove it or the other addresses")
		case text != primary && (keywords[text] == "" || !combines):
			addressRange(c.Index(i), text)
		}
	}
}

var ipv4Loopback = netip.MustParsePrefix("127.0.0.0/8")

// warnOfLoopback warns where a node port can be reached at 127.0.0.1.
func warnOfLoopback(c Cursor, config *Configuration) {
	// A family that the list has no range for is not restricted.
	restricted, at := false, -1
	for i, text := range config.NodePortAddresses {
		prefix := ParseCIDR(cmp.Or(keywords[text], text))
		restricted = restricted || text == primary || prefix.Addr().Is4()
		if named := config.Mode == iptables || prefix.Bits() >= ipv4Loopback.Bits(); at < 0 && named && prefix.Overlaps(ipv4Loopback) {
			at = i
		}
	}
	if c = c.Field("nodePortAddresses"); at >= 0 {
		c = c.Index(at)
	}
	const rule, reachable = "kubeProxy.loopbackNodePorts", "node ports are reachable on IPv4 loopback"
	switch {
	case config.Mode == iptables && *config.IPTables.LocalhostNodePorts && (at >= 0 || !restricted):
		c.Warn(rule, "%s, for which kube-proxy sets route_localnet; set iptables.localhostNodePorts to false, or name only other IPv4 ranges or %q here", reachable, primary)
	case config.Mode == nftables && at >= 0 && c.Enabled(featuregates.KubeProxyNFTablesLocalhostNodePorts):
		c.Warn(rule, "%s over TCP, since this names it and %s is on", reachable, featuregates.KubeProxyNFTablesLocalhostNodePorts)
	}
}
