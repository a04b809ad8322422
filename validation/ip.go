package validation

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	netutils "k8s.io/utils/net"

	"github.com/kubevet/kubevet/featuregates"
)

// ParseIP reads an address as leniently as the server ever has: an IPv4 address
// may have leading zeros, or be mapped into IPv6. The result is invalid if s is no address.
func ParseIP(s string) netip.Addr {
	if addr, err := netip.ParseAddr(s); err == nil && addr.Zone() == "" {
		return addr.Unmap()
	}
	addr, _ := netip.AddrFromSlice(netutils.ParseIPSloppy(s))
	return addr.Unmap()
}

// ParseCIDR is [ParseIP] for a range. The result keeps any bits beyond the prefix.
func ParseCIDR(s string) netip.Prefix {
	if prefix, err := netip.ParsePrefix(s); err == nil && !prefix.Addr().Is4In6() {
		return prefix
	}
	ip, network, err := netutils.ParseCIDRSloppy(s)
	if err != nil {
		return netip.Prefix{}
	}
	addr, _ := netip.AddrFromSlice(ip)
	ones, bits := network.Mask.Size()
	if bits == 32 || addr.Is4In6() && ones >= 96 {
		return netip.PrefixFrom(addr.Unmap(), ones-(bits-32))
	}
	return netip.PrefixFrom(addr, ones)
}

// IPFamily returns the family of an address, or "" if it is none.
func IPFamily(ip string) corev1.IPFamily {
	switch addr := ParseIP(ip); {
	case addr.Is4():
		return corev1.IPv4Protocol
	case addr.Is6():
		return corev1.IPv6Protocol
	}
	return corev1.IPFamilyUnknown
}

// IP checks that s is an address in its one canonical spelling.
func IP(c Cursor, s string) bool {
	addr := ParseIP(s)
	return isAddress(c, s, addr) && (canonicalIP(s, addr) || respell(c, s, addr.String()))
}

// LegacyIP checks an address in a field that is older than strict checking. It
// refuses spellings that programs read differently only while
// StrictIPCIDRValidation is on.
func LegacyIP(c Cursor, s string) bool {
	if addr, err := netip.ParseAddr(s); err == nil && addr.Zone() == "" && !addr.Is4In6() {
		return true
	}
	addr := ParseIP(s)
	return isAddress(c, s, addr) && (!c.Enabled(featuregates.StrictIPCIDRValidation) || respell(c, s, addr.String()))
}

// CIDR checks that s is a range in its one canonical spelling.
func CIDR(c Cursor, s string) bool {
	prefix := ParseCIDR(s).Masked()
	return isRange(c, s, prefix) && (canonicalCIDR(s, prefix) || respell(c, s, prefix.String()))
}

// LegacyCIDR is [LegacyIP] for a range.
func LegacyCIDR(c Cursor, s string) bool {
	if prefix, err := netip.ParsePrefix(s); err == nil && !prefix.Addr().Is4In6() && prefix == prefix.Masked() {
		return true
	}
	prefix := ParseCIDR(s).Masked()
	return isRange(c, s, prefix) && (!c.Enabled(featuregates.StrictIPCIDRValidation) || respell(c, s, prefix.String()))
}

// WarnIP warns of an address that is not in its canonical spelling.
func WarnIP(c Cursor, s string) {
	if addr := ParseIP(s); addr.IsValid() && !canonicalIP(s, addr) {
		c.Warn("format.ipSpelling", "write %q as %q, which every program reads alike", s, addr)
	}
}

// WarnCIDR warns of a range that is not in its canonical spelling.
func WarnCIDR(c Cursor, s string) {
	if prefix := ParseCIDR(s).Masked(); prefix.IsValid() && !canonicalCIDR(s, prefix) {
		c.Warn("format.ipSpelling", "write %q as %q, which every program reads alike", s, prefix)
	}
}

func isAddress(c Cursor, s string, addr netip.Addr) bool {
	if !addr.IsValid() {
		c.Invalid("format.ip", s, "has to be an IP address, such as 192.0.2.1 or 2001:db8::1")
	}
	return addr.IsValid()
}

func isRange(c Cursor, s string, prefix netip.Prefix) bool {
	if !prefix.IsValid() {
		c.Invalid("format.cidr", s, "has to be an address range, such as 192.0.2.0/24 or 2001:db8::/64")
	}
	return prefix.IsValid()
}

// respell refuses s in favour of its canonical spelling, and returns false.
func respell(c Cursor, s, canonical string) bool {
	c.Invalid("format.ipSpelling", s, "write it as %q", canonical)
	return false
}

func canonicalIP(s string, addr netip.Addr) bool {
	var room [64]byte
	return string(addr.AppendTo(room[:0])) == s
}

func canonicalCIDR(s string, prefix netip.Prefix) bool {
	var room [64]byte
	return string(prefix.AppendTo(room[:0])) == s
}
