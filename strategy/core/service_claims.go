package core

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/kubevet/kubevet/internal/kube/servicespec"
	networking "github.com/kubevet/kubevet/types/networking/v1"
	. "github.com/kubevet/kubevet/validation"
)

// The functions here refuse the addresses and node ports that the server could
// not hand out, whatever other Services there are. Each stops at the first one.

// claimClusterIPs checks the addresses from the given index on.
func claimClusterIPs(c Cursor, spec *corev1.ServiceSpec, from int) bool {
	if !hasClusterIP(spec) || spec.ClusterIP == corev1.ClusterIPNone {
		return true
	}
	for _, text := range spec.ClusterIPs[min(from, len(spec.ClusterIPs)):] {
		ip := ParseIP(text)
		for _, network := range c.Request().Settings.ServiceRanges {
			if network.Addr().Is4() == ip.Is4() && !networking.UsableAddresses(network).Contains(ip) {
				c.Field("clusterIPs").Invalid("service.clusterIPRange", spec.ClusterIPs, "%s is not a usable address of the service range %s", text, network)
				return false
			}
		}
	}
	return true
}

func claimAddedClusterIPs(c Cursor, spec, old *corev1.ServiceSpec) bool {
	switch {
	case !hasClusterIP(old):
		return claimClusterIPs(c, spec, 0)
	case old.ClusterIP != corev1.ClusterIPNone && len(old.IPFamilies) == 1 && len(spec.IPFamilies) == 2:
		return claimClusterIPs(c, spec, 1)
	}
	return true
}

// nodePortClaims is the node ports that one request has asked for.
type nodePortClaims struct{ taken Seen[int32] }

func (n *nodePortClaims) claim(c Cursor, port int32) error {
	if allowed := c.Request().Settings.NodePortRange(); port < allowed.First || port > allowed.Last {
		return fmt.Errorf("node ports are from %d to %d", allowed.First, allowed.Last)
	}
	if !n.taken.Add(port) {
		return errors.New("another port of this Service has that node port")
	}
	return nil
}

func (n *nodePortClaims) forPort(c Cursor, i int, port int32) bool {
	err := n.claim(c, port)
	if err != nil {
		c.Field("ports").Index(i).Field("nodePort").Invalid("service.nodePortUnavailable", port, "%v", err)
	}
	return err == nil
}

func (n *nodePortClaims) forHealthCheck(c Cursor, spec *corev1.ServiceSpec) {
	if port := spec.HealthCheckNodePort; port != 0 && servicespec.GetsHealthCheckNodePort(spec) {
		if err := n.claim(c, port); err != nil {
			c.Field("healthCheckNodePort").Refuse("service.nodePortUnavailable", apierrors.NewInternalError(fmt.Errorf("health checks cannot have port %d: %w", port, err)))
		}
	}
}

// claimNewNodePorts also spreads a node port to the other ports of the same
// number, which is how one port comes to serve both TCP and UDP.
func claimNewNodePorts(c Cursor, spec *corev1.ServiceSpec) {
	if !servicespec.MayHaveNodePorts(spec) {
		return
	}
	shared := map[int32]int32{} // by port number: the first node port that is asked for
	for i := range spec.Ports {
		if port := &spec.Ports[i]; shared[port.Port] == 0 {
			shared[port.Port] = port.NodePort
		}
	}
	var claims nodePortClaims
	var claimed Seen[int32]
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.NodePort == 0 && servicespec.GetsNodePorts(spec) {
			port.NodePort = shared[port.Port]
		}
		if port.NodePort == 0 || port.NodePort == shared[port.Port] && !claimed.Add(port.Port) {
			continue
		}
		if !claims.forPort(c, i, port.NodePort) {
			return
		}
	}
	claims.forHealthCheck(c, spec)
}

func claimAddedNodePorts(c Cursor, spec, old *corev1.ServiceSpec) {
	if !servicespec.MayHaveNodePorts(spec) {
		return
	}
	type socket struct {
		port     int32
		protocol corev1.Protocol
	}
	var sockets Seen[socket]
	var claims nodePortClaims
	had := nodePortsOf(old)
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.NodePort == 0 {
			continue
		}
		if !had.Has(port.NodePort) && !claims.taken.Has(port.NodePort) && !claims.forPort(c, i, port.NodePort) {
			return
		}
		if !sockets.Add(socket{port.NodePort, port.Protocol}) {
			c.Field("ports").Index(i).Field("nodePort").Refuse("service.nodePortRepeated",
				apierrors.NewInternalError(fmt.Errorf("two %s ports have node port %d", port.Protocol, port.NodePort)))
			return
		}
	}
	if !servicespec.GetsHealthCheckNodePort(old) {
		claims.forHealthCheck(c, spec)
	}
}
