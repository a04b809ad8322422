package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/core/v1"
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
	if !v1.IsHeadless(spec) {
		for i, ip := range spec.ClusterIPs {
			WarnIP(c.Field("clusterIPs").Index(i), ip)
		}
	}
	for i, ip := range spec.ExternalIPs {
		WarnIP(c.Field("externalIPs").Index(i), ip)
	}
	// Before 1.33 there is also a warning for what cannot be parsed as it stands.
	if c, ip := c.Field("loadBalancerIP"), spec.LoadBalancerIP; ip != "" {
		if WarnIP(c, ip); c.Before(featuregates.V1_33) && !ParseIP(ip).IsValid() {
			c.Warn("format.ip", "%q is no IP address", ip)
		}
	}
	for i, cidr := range spec.LoadBalancerSourceRanges {
		c := c.Field("loadBalancerSourceRanges").Index(i)
		if WarnCIDR(c, cidr); c.Before(featuregates.V1_33) && !ParseCIDR(cidr).IsValid() {
			c.Warn("format.cidr", "remove the spaces around %q", cidr)
		}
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
