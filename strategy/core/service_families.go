package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

const (
	singleStack      = corev1.IPFamilyPolicySingleStack
	preferDualStack  = corev1.IPFamilyPolicyPreferDualStack
	requireDualStack = corev1.IPFamilyPolicyRequireDualStack
)

// A stack is the IP families that a cluster has service ranges for.
type stack struct {
	primary corev1.IPFamily
	dual    bool
}

func stackOf(c Cursor) stack {
	ranges := c.Request().Settings.ServiceRanges
	if len(ranges) > 0 && ranges[0].Addr().Is6() {
		return stack{corev1.IPv6Protocol, len(ranges) > 1}
	}
	return stack{corev1.IPv4Protocol, len(ranges) != 1}
}

func (s stack) has(family corev1.IPFamily) bool { return s.dual || family == s.primary }

func otherFamily(family corev1.IPFamily) corev1.IPFamily {
	if family == corev1.IPv4Protocol {
		return corev1.IPv6Protocol
	}
	return corev1.IPv4Protocol
}

// selfManaged reports whether a Service is headless and has no selector. Its
// owner writes its endpoints, so it may have families that the cluster lacks.
func selfManaged(spec *corev1.ServiceSpec) bool {
	return spec.ClusterIP == corev1.ClusterIPNone && len(spec.Selector) == 0
}

// settleIPFamilies completes ipFamilyPolicy and ipFamilies from what the spec
// says and what the cluster has. It reports whether they agree. Old may be nil.
func settleIPFamilies(c Cursor, spec, old *corev1.ServiceSpec) bool {
	if !hasClusterIP(spec) || old != nil && stillPrefersDualStack(spec, old) {
		return true
	}
	switch {
	case spec.IPFamilyPolicy != nil:
	case old != nil && old.IPFamilyPolicy != nil:
		spec.IPFamilyPolicy = old.IPFamilyPolicy
	case selfManaged(spec):
		spec.IPFamilyPolicy = new(requireDualStack)
	default:
		spec.IPFamilyPolicy = new(singleStack)
	}
	if rules.ServiceClusterIPs(c, spec, old); c.ErrorCount() > 0 {
		return false
	}
	followPolicy(c.Field("ipFamilyPolicy"), spec, old)
	if familiesFromAddresses(c, spec); c.ErrorCount() > 0 {
		return false
	}
	familiesFromCluster(c, spec)
	return c.ErrorCount() == 0
}

// stillPrefersDualStack reports whether an update leaves a PreferDualStack
// Service's addresses alone. It then neither gains nor loses a family with the cluster.
func stillPrefersDualStack(spec, old *corev1.ServiceSpec) bool {
	return spec.Type == old.Type && Equal(&spec.IPFamilyPolicy, &old.IPFamilyPolicy) &&
		spec.IPFamilyPolicy != nil && *spec.IPFamilyPolicy == preferDualStack &&
		slices.Equal(spec.ClusterIPs, old.ClusterIPs) && slices.Equal(spec.IPFamilies, old.IPFamilies)
}

func followPolicy(c Cursor, spec, old *corev1.ServiceSpec) {
	policy := *spec.IPFamilyPolicy
	if policy != singleStack {
		shorter := func(n, was int) bool { return 0 < n && n < was }
		if old != nil && (shorter(len(spec.ClusterIPs), len(old.ClusterIPs)) || shorter(len(spec.IPFamilies), len(old.IPFamilies))) {
			c.Invalid("service.stackReduced", string(policy), "to give up the second family, set this to SingleStack")
		}
		return
	}
	if old != nil { // the policy alone is enough to give up the second family
		if len(spec.ClusterIPs) > 1 && slices.Equal(spec.ClusterIPs, old.ClusterIPs) {
			spec.ClusterIPs = spec.ClusterIPs[:1:1]
		}
		if len(spec.IPFamilies) > 1 && slices.Equal(spec.IPFamilies, old.IPFamilies) {
			spec.IPFamilies = spec.IPFamilies[:1:1]
		}
	}
	if len(spec.ClusterIPs) == 2 || len(spec.IPFamilies) == 2 {
		c.Invalid("service.singleStack", string(policy), "two addresses or families take PreferDualStack or RequireDualStack")
	}
}

func familiesFromAddresses(c Cursor, spec *corev1.ServiceSpec) {
	for i := len(spec.IPFamilies); i < len(spec.ClusterIPs) && spec.ClusterIPs[0] != corev1.ClusterIPNone; i++ {
		family := IPFamily(spec.ClusterIPs[i])
		if family == corev1.IPFamilyUnknown || !stackOf(c).has(family) {
			c.Field("clusterIPs").Index(i).Invalid("service.familyUnavailable", spec.ClusterIPs[i], "the cluster has no service range of this address's family")
		}
		spec.IPFamilies = append(spec.IPFamilies, family)
	}
}

func familiesFromCluster(c Cursor, spec *corev1.ServiceSpec) {
	cluster, policy := stackOf(c), *spec.IPFamilyPolicy
	cluster.dual = cluster.dual || selfManaged(spec)
	if policy == requireDualStack && !cluster.dual {
		c.Field("ipFamilyPolicy").Invalid("service.familyUnavailable", string(policy), "the cluster has only %s; use PreferDualStack or SingleStack", cluster.primary)
	}
	for i, family := range spec.IPFamilies {
		if !cluster.has(family) {
			c.Field("ipFamilies").Index(i).Invalid("service.familyUnavailable", string(family), "the cluster has only %s", cluster.primary)
		}
	}
	if len(spec.IPFamilies) == 0 {
		spec.IPFamilies = []corev1.IPFamily{cluster.primary}
	}
	if len(spec.IPFamilies) == 1 && policy != singleStack && cluster.dual {
		spec.IPFamilies = append(spec.IPFamilies, otherFamily(spec.IPFamilies[0]))
	}
}

// serviceAsRead returns a stored Service as the server sees it: with the fields
// of dual-stack networking, even if it was stored without them.
func serviceAsRead(c Cursor, stored *corev1.Service) *corev1.Service {
	lacksIPs := stored.Spec.ClusterIP != "" && len(stored.Spec.ClusterIPs) == 0
	lacksFamilies := hasClusterIP(&stored.Spec) && len(stored.Spec.IPFamilies) == 0
	if !lacksIPs && !lacksFamilies {
		return stored
	}
	service := *stored
	spec, primary := &service.Spec, stackOf(c).primary
	if lacksIPs {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	switch {
	case !lacksFamilies:
	case selfManaged(spec):
		spec.IPFamilies, spec.IPFamilyPolicy = []corev1.IPFamily{primary, otherFamily(primary)}, new(requireDualStack)
	case spec.ClusterIP == corev1.ClusterIPNone:
		spec.IPFamilies = []corev1.IPFamily{primary}
		if spec.IPFamilyPolicy == nil {
			spec.IPFamilyPolicy = new(singleStack)
		} else if *spec.IPFamilyPolicy == requireDualStack || *spec.IPFamilyPolicy == preferDualStack && stackOf(c).dual {
			spec.IPFamilies = append(spec.IPFamilies, otherFamily(primary))
		}
	default:
		spec.IPFamilies = nil
		for _, ip := range spec.ClusterIPs {
			if family := IPFamily(ip); family != corev1.IPFamilyUnknown {
				spec.IPFamilies = append(spec.IPFamilies, family)
			}
		}
		if n := len(spec.IPFamilies); n == 1 {
			spec.IPFamilyPolicy = new(singleStack)
		} else if n == 2 {
			spec.IPFamilyPolicy = new(requireDualStack)
		}
	}
	return &service
}
