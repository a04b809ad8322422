package networking

import (
	"net/netip"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// ServiceCIDR checks a ServiceCIDR. Since 1.33 its ranges are checked only when they are added.
func ServiceCIDR(c Cursor, cidr *networkingv1.ServiceCIDR) {
	if c.Creating() || c.Before(featuregates.V1_33) {
		ObjectName(c, &cidr.ObjectMeta, DNSSubdomain)
		serviceRanges(c.Field("spec").Field("cidrs"), cidr.Spec.CIDRs)
	}
}

// ServiceCIDRTransition allows one change to the ranges: since 1.33, a single
// range may be joined by one of the other family.
func ServiceCIDRTransition(c Cursor, cidr, old *networkingv1.ServiceCIDR) {
	c, now, was := c.Field("spec").Field("cidrs"), cidr.Spec.CIDRs, old.Spec.CIDRs
	switch {
	case c.Since(featuregates.V1_33) && len(now) == len(was):
		for i := range now {
			Immutable(c.Index(i), &now[i], &was[i])
		}
	case c.Since(featuregates.V1_33) && len(was) == 1 && len(now) == 2:
		Immutable(c.Index(0), &now[0], &was[0])
		serviceRanges(c, now)
	case !slices.Equal(now, was):
		c.Invalid("serviceCIDR.rangesChanged", now, "the ranges are %q for good; from 1.33 on, a single one may be followed by one of the other family", was)
	}
}

func serviceRanges(c Cursor, ranges []string) {
	if !NotEmpty(c, len(ranges)) {
		return
	}
	if len(ranges) > 2 {
		c.Invalid("serviceCIDR.count", ranges, "there can be at most two ranges, one of each family")
		return
	}
	if len(ranges) == 2 {
		a, b := ParseCIDR(ranges[0]), ParseCIDR(ranges[1])
		parsed, early := a.IsValid() && b.IsValid(), c.Before(featuregates.V1_33)
		if parsed && a.Addr().Is4() == b.Addr().Is4() || !parsed && early {
			c.Invalid("serviceCIDR.families", ranges, "two ranges have to be one IPv4 and one IPv6")
			if early {
				return
			}
		}
	}
	for i, text := range ranges {
		if c.Since(featuregates.V1_33) || !isMappedRange(text) {
			CIDR(c.Index(i), text)
		}
	}
}

// isMappedRange reports whether text is a well-spelled range of IPv4 addresses mapped into IPv6.
func isMappedRange(text string) bool {
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Addr().Is4In6() && prefix.Masked().String() == text
}
