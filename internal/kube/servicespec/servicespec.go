// Package servicespec says which addresses and ports a Service has, by its spec.
package servicespec

import corev1 "k8s.io/api/core/v1"

// IsHeadless reports whether a Service asks for no cluster IP.
func IsHeadless(spec *corev1.ServiceSpec) bool {
	if len(spec.ClusterIPs) == 0 {
		return spec.ClusterIP == corev1.ClusterIPNone
	}
	return len(spec.ClusterIPs) == 1 && spec.ClusterIPs[0] == corev1.ClusterIPNone
}

// MayHaveNodePorts reports whether a Service is of a type that can have node ports.
func MayHaveNodePorts(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
}

// GetsNodePorts reports whether the server picks a node port for each port of a Service that names none.
func GetsNodePorts(spec *corev1.ServiceSpec) bool {
	if spec.Type == corev1.ServiceTypeLoadBalancer {
		return spec.AllocateLoadBalancerNodePorts == nil || *spec.AllocateLoadBalancerNodePorts
	}
	return spec.Type == corev1.ServiceTypeNodePort
}

// GetsHealthCheckNodePort reports whether a Service has a node port for its load balancer's health checks.
func GetsHealthCheckNodePort(spec *corev1.ServiceSpec) bool {
	return spec.Type == corev1.ServiceTypeLoadBalancer && spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

// TakesExternalTraffic reports whether a Service can be reached from outside the cluster.
func TakesExternalTraffic(spec *corev1.ServiceSpec) bool {
	return MayHaveNodePorts(spec) || spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) > 0
}
