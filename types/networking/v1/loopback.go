package v1

import (
	"fmt"
	"net"
	"strings"

	netutils "k8s.io/utils/net"
)

// CoversIPv4Loopback reports whether any of the ranges has an address of
// 127.0.0.0/8. So 0.0.0.0/0 does, and ::/0 and ::1/128 do not. The ranges are
// read as leniently as older fields such as loadBalancerSourceRanges store them.
func CoversIPv4Loopback(cidrs []string) (bool, error) {
	covers := false
	for _, text := range cidrs {
		_, network, err := netutils.ParseCIDRSloppy(strings.TrimSpace(text))
		if err != nil {
			return false, fmt.Errorf("%q is not an address range such as 10.0.0.0/8", text)
		}
		inside := network.IP.To4() != nil && network.IP.IsLoopback()
		covers = covers || inside || network.Contains(net.IPv4(127, 0, 0, 1))
	}
	return covers, nil
}
