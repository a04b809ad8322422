package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/internal/kube/servicespec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// A socket is a port number of one protocol.
type socket struct {
	port     int32
	protocol corev1.Protocol
}

func servicePorts(c Cursor, spec *corev1.ServiceSpec) {
	c = c.Field("ports")
	if spec.Type != corev1.ServiceTypeExternalName && !servicespec.IsHeadless(spec) {
		NotEmpty(c, len(spec.Ports))
	}
	var names Seen[string]
	var sockets, nodeSockets Seen[socket]
	names.Reserve(len(spec.Ports))
	sockets.Reserve(len(spec.Ports))
	for i := range spec.Ports {
		c, port := c.Index(i), &spec.Ports[i]
		if port.Name != "" {
			Is(c.Field("name"), port.Name, DNSLabel)
			names.Unique(c.Field("name"), port.Name)
		} else if len(spec.Ports) > 1 {
			c.Field("name").Required("service.portName", "with more than one port, each needs a name")
		}
		Port(c.Field("port"), port.Port)
		portProtocol(c.Field("protocol"), port.Protocol)
		common.PortNumberOrName(c.Field("targetPort"), port.TargetPort)
		IsIfSet(c.Field("appProtocol"), port.AppProtocol, LabelKey)

		repeated := !sockets.Add(socket{port.Port, port.Protocol})
		if repeated {
			c.Duplicate("service.portRepeated", port.Port, "an earlier %s port has this number", port.Protocol)
		}
		if port.NodePort != 0 && spec.Type == corev1.ServiceTypeClusterIP {
			c.Field("nodePort").Forbidden("service.nodePortType", "a ClusterIP Service has no node ports; use type NodePort")
		}
		// A new Service's ports of one number would all be given the same node port.
		if port.NodePort != 0 && !nodeSockets.Add(socket{port.NodePort, port.Protocol}) ||
			port.NodePort == 0 && repeated && c.Creating() && servicespec.GetsNodePorts(spec) {
			c.Field("nodePort").Duplicate("service.nodePortRepeated", port.NodePort, "an earlier %s port has this node port", port.Protocol)
		}
	}
}

// portProtocol checks that a port's protocol is set, and known.
func portProtocol(c Cursor, protocol corev1.Protocol) {
	RequiredOneOf(c, protocol, corev1.ProtocolSCTP, corev1.ProtocolTCP, corev1.ProtocolUDP)
}
