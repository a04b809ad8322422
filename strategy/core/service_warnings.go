package core

import (
	"fmt"
	"net/netip"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/servicespec"
	. "github.com/kubevet/kubevet/validation"
)

func serviceWarnings(c Cursor, service, _ *corev1.Service) {
	if _, ok := service.Annotations[corev1.DeprecatedAnnotationTopologyAwareHints]; ok {
		c.Field("metadata").Field("annotations").Key(corev1.DeprecatedAnnotationTopologyAwareHints).
			Warn("service.topologyHints", "this annotation has been renamed to %s", corev1.AnnotationTopologyMode)
	}
	c, spec := c.Field("spec"), &service.Spec
	serviceSpellingWarnings(c, spec)
	serviceIgnoredWarnings(c, spec)
	if len(spec.ExternalIPs) > 0 && c.Since(featuregates.V1_36) {
		c.Field("externalIPs").Warn("service.externalIPs", "this field is being retired, and a cluster may ignore it; use a load balancer or a node port")
	}
	if distribution := spec.TrafficDistribution; distribution != nil && *distribution == "PreferClose" && c.Since(featuregates.V1_35) {
		c.Field("trafficDistribution").Warn("service.preferClose", "PreferClose has been renamed to PreferSameZone")
	}
}

func serviceSpellingWarnings(c Cursor, spec *corev1.ServiceSpec) {
	warnIP, warnCIDR := WarnIP, WarnCIDR
	if c.Before(featuregates.V1_33) {
		warnIP = func(c Cursor, ip string) { warnUnlessVerbatim(c, ip, netip.ParseAddr) }
		warnCIDR = func(c Cursor, cidr string) { warnUnlessVerbatim(c, cidr, netip.ParsePrefix) }
	}
	if !servicespec.IsHeadless(spec) {
		for i, ip := range spec.ClusterIPs {
			warnIP(c.Field("clusterIPs").Index(i), ip)
		}
	}
	for i, ip := range spec.ExternalIPs {
		warnIP(c.Field("externalIPs").Index(i), ip)
	}
	if spec.LoadBalancerIP != "" {
		warnIP(c.Field("loadBalancerIP"), spec.LoadBalancerIP)
	}
	for i, cidr := range spec.LoadBalancerSourceRanges {
		warnCIDR(c.Field("loadBalancerSourceRanges").Index(i), cidr)
	}
}

// warnUnlessVerbatim warns of a text that a strict parser does not give back as it is.
func warnUnlessVerbatim[T fmt.Stringer](c Cursor, text string, parse func(string) (T, error)) {
	if parsed, err := parse(text); err != nil || parsed.String() != text {
		c.Warn("format.ipSpelling", "%q is not in its standard spelling, so programs may read it differently", text)
	}
}

func serviceIgnoredWarnings(c Cursor, spec *corev1.ServiceSpec) {
	ignored := func(name string, isSet bool, by string) {
		if isSet {
			c.Field(name).Warn("service.ignoredField", "has no effect on %s Service", by)
		}
	}
	if spec.Type == corev1.ServiceTypeExternalName {
		ignored("externalIPs", len(spec.ExternalIPs) > 0, "an ExternalName")
	} else {
		ignored("externalName", spec.ExternalName != "", "any but an ExternalName")
	}
	if spec.Type == corev1.ServiceTypeClusterIP && spec.ClusterIP == corev1.ClusterIPNone && c.Since(featuregates.V1_34) {
		ignored("loadBalancerIP", spec.LoadBalancerIP != "", "a headless")
		ignored("externalIPs", len(spec.ExternalIPs) > 0, "a headless")
		ignored("sessionAffinity", spec.SessionAffinity != corev1.ServiceAffinityNone, "a headless")
	}
}

func serviceStatusWarnings(c Cursor, service, _ *corev1.Service) {
	for i, ingress := range service.Status.LoadBalancer.Ingress {
		if ingress.IP != "" && c.Since(featuregates.V1_33) {
			WarnIP(c.Field("status").Field("loadBalancer").Field("ingress").Index(i), ingress.IP)
		}
	}
}
