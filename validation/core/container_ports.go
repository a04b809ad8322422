package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func containerPorts(c Cursor, ports []corev1.ContainerPort) {
	if len(ports) == 0 {
		return
	}
	var names Seen[string]
	for i := range ports {
		c, port := c.Index(i), &ports[i]
		if port.Name != "" && Is(c.Field("name"), port.Name, PortName) {
			names.Unique(c.Field("name"), port.Name)
		}
		if number := c.Field("containerPort"); Required(number, port.ContainerPort) {
			Port(number, port.ContainerPort)
		}
		if port.HostPort != 0 {
			Port(c.Field("hostPort"), port.HostPort)
		}
		portProtocol(c.Field("protocol"), port.Protocol)
	}
}

// A hostPort is what only one running container can bind.
type hostPort struct {
	number   int32
	protocol corev1.Protocol
	ip       string
}

func uniqueHostPorts(c Cursor, container *corev1.Container, taken *Seen[hostPort]) {
	for i := range container.Ports {
		port := &container.Ports[i]
		if port.HostPort != 0 && !taken.Add(hostPort{port.HostPort, port.Protocol, port.HostIP}) {
			c.Field("ports").Index(i).Field("hostPort").Duplicate("container.hostPortTaken", port.HostPort, "an earlier port binds it too, with the same protocol and hostIP")
		}
	}
}

// hostNetworkPorts checks that no port is mapped. The cursor is at the spec.
func hostNetworkPorts(c Cursor, pod *podScope) {
	for i := range pod.spec.Containers {
		for j, port := range pod.spec.Containers[i].Ports {
			if port.HostPort != port.ContainerPort && (pod.isPod || port.HostPort != 0) {
				c.Field("containers").Index(i).Field("ports").Index(j).Field("hostPort").
					Invalid("container.hostNetworkPort", port.HostPort, "with hostNetwork no port is mapped; leave it out, or use the containerPort, %d", port.ContainerPort)
			}
		}
	}
}
