package networking

import (
	"net/netip"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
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
		c.Invalid("serviceCIDR.rangesChanged", now, common.FieldImmutable+": the ranges are %q for good; from 1.33 on, a single one may be followed by one of the other family", was)
	}
}

func serviceRanges(c Cursor, ranges []string) {
	switch {
	case !NotEmpty(c, len(ranges)):
	case len(ranges) > 2:
		c.Invalid("serviceCIDR.count", ranges, "there can be at most two ranges, one of each family")
	case c.Before(featuregates.V1_33):
		earlyServiceRanges(c, ranges)
	case len(ranges) == 1:
		CIDR(c.Index(0), ranges[0])
	default:
		first, second := CIDR(c.Index(0), ranges[0]), CIDR(c.Index(1), ranges[1])
		// A well-spelled range shows its family without being parsed again.
		if !first || !second || strings.Contains(ranges[0], ":") == strings.Contains(ranges[1], ":") {
			twoFamilies(c, ranges)
		}
	}
}

// earlyServiceRanges checks one range or two as releases before 1.33 do.
func earlyServiceRanges(c Cursor, ranges []string) {
	if len(ranges) == 2 && !twoFamilies(c, ranges) {
		return
	}
	for i, text := range ranges {
		if !isMappedRange(text) {
			CIDR(c.Index(i), text)
		}
	}
}

// twoFamilies checks a pair of ranges. Before 1.33 one that cannot be read fails here too.
func twoFamilies(c Cursor, ranges []string) bool {
	a, b := ParseCIDR(ranges[0]), ParseCIDR(ranges[1])
	ok := c.Since(featuregates.V1_33)
	if a.IsValid() && b.IsValid() {
		ok = a.Addr().Is4() != b.Addr().Is4()
	}
	if !ok {
		c.Invalid("serviceCIDR.families", ranges, "two ranges have to be one IPv4 and one IPv6")
	}
	return ok
}

// isMappedRange reports whether text is a well-spelled range of IPv4 addresses mapped into IPv6.
func isMappedRange(text string) bool {
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Addr().Is4In6() && prefix.Masked().String() == text
}
