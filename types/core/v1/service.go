package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/servicespec"
	"github.com/kubevet/kubevet/types/defaults"
)

// Service and its parts.
type (
	Service       = corev1.Service
	ServiceSpec   = corev1.ServiceSpec
	ServicePort   = corev1.ServicePort
	ServiceStatus = corev1.ServiceStatus
)

// DefaultService fills in what a Service leaves out. Its IP families are no
// defaults: they depend on the cluster, and its strategy sets them.
func DefaultService(env defaults.Env, service *Service) {
	spec := &service.Spec
	defaults.Value(&spec.Type, corev1.ServiceTypeClusterIP)
	defaultSessionAffinity(spec)
	for i := range spec.Ports {
		port := &spec.Ports[i]
		defaults.Value(&port.Protocol, corev1.ProtocolTCP)
		if port.TargetPort == intstr.FromInt32(0) || port.TargetPort == intstr.FromString("") {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
	}
	if servicespec.TakesExternalTraffic(spec) {
		defaults.Value(&spec.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeClusterIP || spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer {
		defaults.Pointer(&spec.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	}
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		defaults.Pointer(&spec.AllocateLoadBalancerNodePorts, true)
		for i := range service.Status.LoadBalancer.Ingress {
			if ingress := &service.Status.LoadBalancer.Ingress[i]; ingress.IP != "" && env.Enabled(featuregates.LoadBalancerIPMode) {
				defaults.Pointer(&ingress.IPMode, corev1.LoadBalancerIPModeVIP)
			}
		}
	}
}

func defaultSessionAffinity(spec *ServiceSpec) {
	defaults.Value(&spec.SessionAffinity, corev1.ServiceAffinityNone)
	switch spec.SessionAffinity {
	case corev1.ServiceAffinityNone:
		spec.SessionAffinityConfig = nil
	case corev1.ServiceAffinityClientIP:
		defaults.Pointer(&spec.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		defaults.Pointer(&spec.SessionAffinityConfig.ClientIP, corev1.ClientIPConfig{})
		defaults.Pointer(&spec.SessionAffinityConfig.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}
}
