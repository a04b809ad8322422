package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/servicespec"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// Service is the strategy of a Service. It hands out no addresses or node
// ports: those that the server would choose are left empty.
var Service = &strategy.Strategy[corev1.Service]{
	Default: v1.DefaultService,
	Status: &strategy.Status[corev1.Service]{
		Copy:     func(to, from *corev1.Service) { to.Status = from.Status },
		Rules:    rules.ServiceStatus,
		Warnings: serviceStatusWarnings,
	},
	Gates:         serviceGates,
	PrepareCreate: prepareNewService,
	PrepareUpdate: prepareServiceUpdate,
	Rules:         rules.Service,
	Transition: func(c Cursor, service, old *corev1.Service) {
		rules.ServiceTransition(c, service, serviceAsRead(c, old))
	},
	Warnings: serviceWarnings,
	Canonicalize: func(service *corev1.Service) {
		if service.Spec.Type == corev1.ServiceTypeExternalName {
			service.Spec.InternalTrafficPolicy = nil
		}
	},
}

func serviceGates(c Cursor, service *corev1.Service) {
	Gated(c.Field("spec").Field("trafficDistribution"), featuregates.ServiceTrafficDistribution, &service.Spec.TrafficDistribution)
	for i := range service.Status.LoadBalancer.Ingress {
		c, ingress := c.Field("status").Field("loadBalancer").Field("ingress").Index(i), &service.Status.LoadBalancer.Ingress[i]
		Gated(c.Field("ipMode"), featuregates.LoadBalancerIPMode, &ingress.IPMode)
	}
}

// The server settles a Service's addresses, then its node ports, and only then
// validates it. The first of these steps to fail has the last word.

func prepareNewService(c Cursor, service *corev1.Service) {
	c, spec := c.Field("spec"), &service.Spec
	if spec.ClusterIP != "" && len(spec.ClusterIPs) == 0 {
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
	if settleIPFamilies(c, spec, nil) && claimClusterIPs(c, spec, 0) {
		claimNewNodePorts(c, spec)
	}
}

func prepareServiceUpdate(c Cursor, service, old *corev1.Service) {
	c, spec, was := c.Field("spec"), &service.Spec, &serviceAsRead(c, old).Spec
	keepAllocatedValues(spec, was)
	followClusterIP(spec, was)
	if settleIPFamilies(c, spec, was) && claimAddedClusterIPs(c, spec, was) {
		claimAddedNodePorts(c, spec, was)
	}
	clearForNewType(spec, was)
	if spec.Type != corev1.ServiceTypeLoadBalancer {
		service.Status.LoadBalancer = corev1.LoadBalancerStatus{}
	}
}

func hasClusterIP(spec *corev1.ServiceSpec) bool { return spec.Type != corev1.ServiceTypeExternalName }

// keepAllocatedValues lets an update leave out what the server chose earlier.
func keepAllocatedValues(spec, old *corev1.ServiceSpec) {
	if hasClusterIP(spec) && hasClusterIP(old) {
		if spec.ClusterIP == "" {
			spec.ClusterIP = old.ClusterIP
		}
		if len(spec.ClusterIPs) == 0 {
			spec.ClusterIPs = old.ClusterIPs
		}
	}
	if servicespec.GetsHealthCheckNodePort(spec) && servicespec.GetsHealthCheckNodePort(old) && spec.HealthCheckNodePort == 0 {
		spec.HealthCheckNodePort = old.HealthCheckNodePort
	}
	if !servicespec.GetsNodePorts(spec) || !servicespec.GetsNodePorts(old) {
		return
	}
	asked, byName := nodePortsOf(spec), map[string]int32{}
	for _, port := range old.Ports {
		byName[port.Name] = port.NodePort
	}
	for i := range spec.Ports {
		if port := &spec.Ports[i]; port.NodePort == 0 && !asked.Has(byName[port.Name]) {
			port.NodePort = byName[port.Name]
		}
	}
}

func nodePortsOf(spec *corev1.ServiceSpec) (ports Seen[int32]) {
	for i := range spec.Ports {
		if port := spec.Ports[i].NodePort; port != 0 {
			ports.Add(port)
		}
	}
	return ports
}

// followClusterIP keeps clusterIPs in step for a client that only knows clusterIP.
func followClusterIP(spec, old *corev1.ServiceSpec) {
	switch {
	case spec.ClusterIP == old.ClusterIP:
		if len(spec.ClusterIPs) == 0 {
			spec.ClusterIPs = old.ClusterIPs
		}
	case !slices.Equal(spec.ClusterIPs, old.ClusterIPs):
	case spec.ClusterIP == "":
		spec.ClusterIPs = nil
	default:
		spec.ClusterIPs = []string{spec.ClusterIP}
	}
}

// clearForNewType removes what the Service had a use for and has no longer,
// unless the update changes it too: then it is meant, and validation refuses it.
func clearForNewType(spec, old *corev1.ServiceSpec) {
	lost := func(has func(*corev1.ServiceSpec) bool) bool { return has(old) && !has(spec) }
	if lost(hasClusterIP) {
		if spec.ClusterIP == old.ClusterIP && slices.Equal(spec.ClusterIPs, old.ClusterIPs) {
			spec.ClusterIP, spec.ClusterIPs = "", nil
		}
		clearIfSame(&spec.IPFamilies, &old.IPFamilies)
		clearIfSame(&spec.IPFamilyPolicy, &old.IPFamilyPolicy)
	}
	if lost(servicespec.MayHaveNodePorts) {
		had := nodePortsOf(old)
		if !slices.ContainsFunc(spec.Ports, func(p corev1.ServicePort) bool { return p.NodePort != 0 && !had.Has(p.NodePort) }) {
			for i := range spec.Ports {
				spec.Ports[i].NodePort = 0
			}
		}
	}
	if lost(servicespec.GetsHealthCheckNodePort) {
		clearIfSame(&spec.HealthCheckNodePort, &old.HealthCheckNodePort)
	}
	if lost(servicespec.TakesExternalTraffic) {
		clearIfSame(&spec.ExternalTrafficPolicy, &old.ExternalTrafficPolicy)
	}
	if old.Type == corev1.ServiceTypeLoadBalancer && spec.Type != old.Type {
		clearIfSame(&spec.AllocateLoadBalancerNodePorts, &old.AllocateLoadBalancerNodePorts)
		clearIfSame(&spec.LoadBalancerClass, &old.LoadBalancerClass)
	}
}

func clearIfSame[T any](field, old *T) {
	if Equal(field, old) {
		var zero T
		*field = zero
	}
}
