package core

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/servicespec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

func serviceAddresses(c Cursor, spec *corev1.ServiceSpec) {
	if spec.Type == corev1.ServiceTypeExternalName {
		RequiredAs(c.Field("externalName"), strings.TrimSuffix(spec.ExternalName, "."), DNSSubdomain)
		notForExternalName(c.Field("clusterIPs"), len(spec.ClusterIPs) > 0)
		notForExternalName(c.Field("ipFamilies"), len(spec.IPFamilies) > 0)
		notForExternalName(c.Field("ipFamilyPolicy"), spec.IPFamilyPolicy != nil)
	} else if c.Creating() {
		ServiceClusterIPs(c, spec, nil)
	}
	if servicespec.MayHaveNodePorts(spec) && servicespec.IsHeadless(spec) {
		c.Field("clusterIPs").Index(0).Invalid("service.headlessType", corev1.ClusterIPNone,
			"a %s Service needs a cluster IP; only type ClusterIP can be headless", spec.Type)
	}
	for i, ip := range spec.ExternalIPs {
		if c := c.Field("externalIPs"); LegacyIP(common.RatchetIPs(c).Index(i), ip) || !c.Creating() {
			common.RoutableIP(c.Index(i), ip)
		}
	}
}

func notForExternalName(c Cursor, isSet bool) {
	if isSet {
		c.Forbidden("service.externalNameAddress", "an ExternalName Service is only a DNS alias, and has no addresses; leave this out")
	}
}

// ServiceClusterIPs checks the cluster IPs and IP families of a Service's spec,
// each on its own and against each other. Old is nil on create.
func ServiceClusterIPs(c Cursor, spec, old *corev1.ServiceSpec) {
	switch c, ips := c.Field("clusterIPs"), spec.ClusterIPs; {
	case spec.ClusterIP == "" && len(ips) > 0:
		c.Invalid("service.primaryIP", ips, "set clusterIP to the first of these, or leave both out")
	case spec.ClusterIP != "" && len(ips) == 0:
		c.Required("service.primaryIP", "has to start with clusterIP, %s", spec.ClusterIP)
	case spec.ClusterIP != "" && ips[0] != spec.ClusterIP:
		c.Invalid("service.primaryIP", ips, "has to start with clusterIP, %s", spec.ClusterIP)
	}
	var families Seen[corev1.IPFamily]
	for i, family := range spec.IPFamilies {
		OneOf(c.Field("ipFamilies").Index(i), family, corev1.IPv4Protocol, corev1.IPv6Protocol)
		families.Unique(c.Field("ipFamilies").Index(i), family)
	}
	OneOfIfSet(c.Field("ipFamilyPolicy"), spec.IPFamilyPolicy,
		corev1.IPFamilyPolicyPreferDualStack, corev1.IPFamilyPolicyRequireDualStack, corev1.IPFamilyPolicySingleStack)

	c, ips := c.Field("clusterIPs"), spec.ClusterIPs
	if len(ips) > 2 {
		c.Invalid("service.clusterIPCount", ips, "a Service has at most two, one of each family")
	}
	var kept Seen[string]
	if old != nil && c.Since(featuregates.V1_33) {
		for _, ip := range old.ClusterIPs {
			kept.Add(ip)
		}
	}
	if clusterIPsWellFormed(c, ips, &kept) {
		clusterIPFamilies(c, ips, spec.IPFamilies)
	}
}

// clusterIPsWellFormed passes the kept addresses, whatever they look like.
func clusterIPsWellFormed(c Cursor, ips []string, kept *Seen[string]) bool {
	ok := true
	for i, ip := range ips {
		switch {
		case i > 0 || ip != corev1.ClusterIPNone:
			ok = (kept.Has(ip) || LegacyIP(c.Index(i), ip)) && ok
		case len(ips) > 1:
			c.Invalid("service.headlessAlone", ips, "a headless Service has no addresses besides None")
			ok = false
		default:
			return false
		}
	}
	return ok
}

func clusterIPFamilies(c Cursor, ips []string, families []corev1.IPFamily) {
	if len(ips) > 1 {
		has := func(family corev1.IPFamily) bool {
			return slices.ContainsFunc(ips, func(ip string) bool { return IPFamily(ip) == family })
		}
		if has(corev1.IPFamilyUnknown) {
			c.Error(field.ErrorTypeInternal, "service.clusterIPFamilies", ips, "the stored Service has a cluster IP that is no address")
		}
		if has(corev1.IPFamilyUnknown) || !has(corev1.IPv4Protocol) || !has(corev1.IPv6Protocol) {
			c.Invalid("service.clusterIPFamilies", ips, "two addresses have to be one IPv4 and one IPv6")
		}
	}
	for i, ip := range ips[:min(len(ips), len(families))] {
		if want, is6 := families[i], IPFamily(ip) == corev1.IPv6Protocol; want == corev1.IPv4Protocol && is6 || want == corev1.IPv6Protocol && !is6 {
			c.Index(i).Invalid("service.clusterIPFamily", ip, "has to be an %s address, as ipFamilies[%d] says", want, i)
		}
	}
}

func serviceAddressTransition(c Cursor, spec, old *corev1.ServiceSpec) {
	if spec.Type == corev1.ServiceTypeExternalName {
		return
	}
	if ServiceClusterIPs(c, spec, old); old.Type == corev1.ServiceTypeExternalName {
		return
	}
	headless, wasHeadless := servicespec.IsHeadless(spec), servicespec.IsHeadless(old)
	if !headless || !wasHeadless {
		stackTransition(c, "clusterIPs", spec.ClusterIPs, old.ClusterIPs, spec.IPFamilyPolicy)
	}
	if !headless && !wasHeadless {
		stackTransition(c, "ipFamilies", spec.IPFamilies, old.IPFamilies, spec.IPFamilyPolicy)
	}
}

// stackTransition lets a list with an item for each family gain or lose its second item, and no more.
func stackTransition[S ~string](c Cursor, name string, now, was []S, policy *corev1.IPFamilyPolicy) {
	fixed := min(len(was), 1)
	if len(now) == len(was) {
		fixed = len(was)
	}
	for i := range fixed {
		if i >= len(now) || now[i] != was[i] {
			blamed := i
			if name == "ipFamilies" {
				blamed = 0 // the server names the first family, whichever changed
			}
			c.Field(name).Index(blamed).Invalid("service.addressChanged", now[:min(len(now), 2)], "%q is for good; to change it, replace the Service", was[i])
		}
	}
	if len(now) == 1 && len(was) > 1 && (policy == nil || *policy != corev1.IPFamilyPolicySingleStack) {
		c.Field(name).Index(0).Invalid("service.stackReduced", now, "to give up the second family, set ipFamilyPolicy to SingleStack")
	}
}
