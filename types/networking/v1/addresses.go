package v1

import (
	"fmt"
	"iter"
	"net/netip"
)

// An AddressRange is the addresses from First to Last, both included. The zero
// AddressRange is empty.
type AddressRange struct{ First, Last netip.Addr }

// IsEmpty reports whether the range has no address.
func (r AddressRange) IsEmpty() bool { return !r.First.IsValid() || r.Last.Less(r.First) }

// Contains reports whether ip is in the range.
func (r AddressRange) Contains(ip netip.Addr) bool {
	return !r.IsEmpty() && !ip.Less(r.First) && !r.Last.Less(ip)
}

// All yields the addresses in ascending order. An IPv6 range may have more than
// a loop can visit.
func (r AddressRange) All() iter.Seq[netip.Addr] {
	return func(yield func(netip.Addr) bool) {
		for ip := r.First; r.Contains(ip) && yield(ip); {
			ip = ip.Next()
		}
	}
}

// String returns "first-last", or "empty".
func (r AddressRange) String() string {
	if r.IsEmpty() {
		return "empty"
	}
	return r.First.String() + "-" + r.Last.String()
}

// ServiceCIDRPrefixes returns the ranges of a ServiceCIDR: one, or one of each family.
func ServiceCIDRPrefixes(cidr *ServiceCIDR) ([]netip.Prefix, error) {
	prefixes := make([]netip.Prefix, len(cidr.Spec.CIDRs))
	for i, text := range cidr.Spec.CIDRs {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return nil, fmt.Errorf("spec.cidrs[%d] of ServiceCIDR %q: %q is not a range such as 10.96.0.0/16", i, cidr.Name, text)
		}
		prefixes[i] = prefix.Masked()
	}
	return prefixes, nil
}

// UsableAddresses returns the addresses of a service range that a Service can
// have: all but the first one, and for IPv4 all but the last one too.
func UsableAddresses(prefix netip.Prefix) AddressRange {
	if !prefix.IsValid() {
		return AddressRange{}
	}
	network := prefix.Masked().Addr()
	octets := network.As16()
	for bit := range network.BitLen() - prefix.Bits() {
		octets[15-bit/8] |= 1 << (bit % 8)
	}
	usable := AddressRange{First: network.Next(), Last: netip.AddrFrom16(octets)}
	if network.Is4() {
		usable.Last = usable.Last.Unmap().Prev()
	}
	if usable.IsEmpty() {
		return AddressRange{}
	}
	return usable
}

// AddressBands splits the [UsableAddresses] of a service range in two. The low
// band is kept for the cluster IPs that people choose: addresses are handed out
// from it only once the dynamic band is full.
//
// The static band has a sixteenth of the usable addresses, but at least 16 and
// at most 256. A range with too few for that, such as a /28 or a /124, is all dynamic.
func AddressBands(prefix netip.Prefix) (static, dynamic AddressRange) {
	const least, most, share = 16, 256, 16
	usable := UsableAddresses(prefix)
	if usable.IsEmpty() {
		return static, dynamic
	}
	count := 1<<min(prefix.Addr().BitLen()-prefix.Bits(), 16) - 1 // larger ranges have the same band
	if prefix.Addr().Is4() {
		count--
	}
	if count <= least {
		return static, usable
	}
	boundary := usable.First
	for range min(max(count/share, least), most) {
		boundary = boundary.Next()
	}
	return AddressRange{usable.First, boundary.Prev()}, AddressRange{boundary, usable.Last}
}
