package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ServiceStatus checks a Service's status.
func ServiceStatus(c Cursor, service *corev1.Service) {
	c, ingresses := c.Field("status").Field("loadBalancer").Field("ingress"), service.Status.LoadBalancer.Ingress
	if len(ingresses) > 0 && service.Spec.Type != corev1.ServiceTypeLoadBalancer && !c.Enabled(featuregates.AllowServiceLBStatusOnNonLB) {
		c.Forbidden("service.ingressType", "a %s Service has no load balancer; only type LoadBalancer has this status", service.Spec.Type)
		return
	}
	for i := range ingresses {
		ingress := &ingresses[i]
		common.LoadBalancerAddress(c, i, ingress.IP, ingress.Hostname)
		switch c := c.Index(i).Field("ipMode"); {
		case ingress.IPMode != nil && ingress.IP == "":
			c.Forbidden("service.ipMode", "says how the ip behaves, so it needs an ip")
		case ingress.IPMode == nil && ingress.IP != "" && c.Enabled(featuregates.LoadBalancerIPMode):
			c.Required("service.ipMode", "say how the ip behaves: VIP or Proxy")
		default:
			OneOfIfSet(c, ingress.IPMode, corev1.LoadBalancerIPModeProxy, corev1.LoadBalancerIPModeVIP)
		}
	}
}
