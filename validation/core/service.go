package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/servicespec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Service checks a Service. An address or a node port that is left empty is the
// server's to choose, and is no error.
func Service(c Cursor, service *corev1.Service) {
	serviceName(c, service)
	serviceTopologyMode(c.Field("metadata").Field("annotations"), service.Annotations)
	serviceSourceRanges(c, service)

	c, spec := c.Field("spec"), &service.Spec
	RequiredOneOf(c.Field("type"), spec.Type,
		corev1.ServiceTypeClusterIP, corev1.ServiceTypeExternalName, corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeNodePort)
	Labels(c.Field("selector"), spec.Selector)
	servicePorts(c, spec)
	serviceAddresses(c, spec)
	serviceSessionAffinity(c, spec)
	serviceTrafficPolicies(c, spec)
	serviceLoadBalancer(c, spec)
}

// ServiceTransition checks what an update changes in a Service.
func ServiceTransition(c Cursor, service, old *corev1.Service) {
	c, spec, was := c.Field("spec"), &service.Spec, &old.Spec
	serviceAddressTransition(c, spec, was)
	if spec.Type == corev1.ServiceTypeLoadBalancer && was.Type == corev1.ServiceTypeLoadBalancer {
		common.Unchanged(c.Field("loadBalancerClass"), &spec.LoadBalancerClass, &was.LoadBalancerClass)
	}
	if servicespec.GetsHealthCheckNodePort(spec) && servicespec.GetsHealthCheckNodePort(was) && spec.HealthCheckNodePort != was.HealthCheckNodePort {
		c.Field("healthCheckNodePort").Forbidden("service.healthCheckPortChanged",
			common.FieldImmutable+" while externalTrafficPolicy is Local; the load balancer checks port %d", was.HealthCheckNodePort)
	}
}

func serviceName(c Cursor, service *corev1.Service) {
	switch {
	case !c.Creating() && c.Since(featuregates.V1_34):
	case c.Enabled(featuregates.RelaxedServiceNameValidation):
		ObjectName(c, &service.ObjectMeta, DNSLabel)
	default:
		ObjectName(c, &service.ObjectMeta, DNS1035Label)
	}
}

func serviceTopologyMode(c Cursor, annotations map[string]string) {
	mode, hasMode := annotations[corev1.AnnotationTopologyMode]
	hints, hasHints := annotations[corev1.DeprecatedAnnotationTopologyAwareHints]
	if hasMode && hasHints && mode != hints {
		c.Key(corev1.AnnotationTopologyMode).Invalid("service.topologyMode", mode,
			"the older annotation %s says %q; remove it, or make the two agree", corev1.DeprecatedAnnotationTopologyAwareHints, hints)
	}
}

func serviceSessionAffinity(c Cursor, spec *corev1.ServiceSpec) {
	RequiredOneOf(c.Field("sessionAffinity"), spec.SessionAffinity, corev1.ServiceAffinityClientIP, corev1.ServiceAffinityNone)
	if config := spec.SessionAffinityConfig; spec.SessionAffinity == corev1.ServiceAffinityClientIP {
		const day = 24 * 60 * 60
		c := c.Field("sessionAffinityConfig")
		if Required(c, config) && Required(c.Field("clientIP"), config.ClientIP) {
			if c, timeout := c.Field("clientIP").Field("timeoutSeconds"), config.ClientIP.TimeoutSeconds; Required(c, timeout) {
				Between(c, *timeout, 1, day)
			}
		}
	}
}

func serviceTrafficPolicies(c Cursor, spec *corev1.ServiceSpec) {
	if c, policy := c.Field("externalTrafficPolicy"), spec.ExternalTrafficPolicy; servicespec.TakesExternalTraffic(spec) {
		RequiredOneOf(c, policy, corev1.ServiceExternalTrafficPolicyCluster, corev1.ServiceExternalTrafficPolicyLocal)
	} else if policy != "" {
		c.Invalid("service.externalPolicyType", string(policy), "no traffic comes from outside; that takes type NodePort or LoadBalancer, or externalIPs")
	}
	OneOfIfSet(c.Field("internalTrafficPolicy"), spec.InternalTrafficPolicy,
		corev1.ServiceInternalTrafficPolicyCluster, corev1.ServiceInternalTrafficPolicyLocal)

	const preferClose = "PreferClose"
	if c, distribution := c.Field("trafficDistribution"), spec.TrafficDistribution; c.Enabled(featuregates.PreferSameTrafficDistribution) {
		OneOfIfSet(c, distribution, preferClose, corev1.ServiceTrafficDistributionPreferSameZone, corev1.ServiceTrafficDistributionPreferSameNode)
	} else {
		OneOfIfSet(c, distribution, preferClose)
	}
}

func serviceLoadBalancer(c Cursor, spec *corev1.ServiceSpec) {
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		IsIfSet(c.Field("loadBalancerClass"), spec.LoadBalancerClass, LabelKey)
	} else {
		onlyForLoadBalancer(c.Field("loadBalancerClass"), spec.LoadBalancerClass != nil)
		onlyForLoadBalancer(c.Field("allocateLoadBalancerNodePorts"), spec.AllocateLoadBalancerNodePorts != nil)
	}
	switch c, port := c.Field("healthCheckNodePort"), spec.HealthCheckNodePort; {
	case port == 0:
	case servicespec.GetsHealthCheckNodePort(spec):
		Port(c, port)
	default:
		c.Invalid("service.healthCheckPortType", port, "only a LoadBalancer Service with externalTrafficPolicy Local has one")
	}
}

// serviceSourceRanges checks the field, or else the annotation that came before it.
func serviceSourceRanges(c Cursor, service *corev1.Service) {
	isBalancer := service.Spec.Type == corev1.ServiceTypeLoadBalancer
	if ranges := service.Spec.LoadBalancerSourceRanges; len(ranges) > 0 {
		c := c.Field("spec").Field("LoadBalancerSourceRanges") // the server's spelling
		onlyForLoadBalancer(c, !isBalancer)
		for i, cidr := range ranges {
			LegacyCIDR(common.RatchetIPs(c).Index(i), strings.TrimSpace(cidr))
		}
	} else if list, ok := service.Annotations[corev1.AnnotationLoadBalancerSourceRangesKey]; ok {
		c := c.Field("metadata").Field("annotations").Key(corev1.AnnotationLoadBalancerSourceRangesKey)
		onlyForLoadBalancer(c, !isBalancer)
		if c.Since(featuregates.V1_33) {
			c = c.Waive(list) // an update may keep the whole list as it is
		}
		for more := strings.TrimSpace(list) != ""; more; {
			var cidr string
			cidr, list, more = strings.Cut(list, ",")
			LegacyCIDR(c, strings.TrimSpace(cidr))
		}
	}
}

func onlyForLoadBalancer(c Cursor, misplaced bool) {
	if misplaced {
		c.Forbidden("service.loadBalancerOnly", "only a Service of type LoadBalancer has this; remove it, or change the type")
	}
}
