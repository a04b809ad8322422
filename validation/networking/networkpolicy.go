package networking

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// NetworkPolicy checks a NetworkPolicy.
func NetworkPolicy(c Cursor, policy *networkingv1.NetworkPolicy) {
	if c.Creating() || c.Before(featuregates.V1_36) {
		ObjectName(c, &policy.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &policy.Spec
	LabelSelectorShape(common.Earns(c.Field("podSelector"), selectorValues), &spec.PodSelector)
	LabelSelectorValues(c.Field("podSelector").Waive(selectorValues), &spec.PodSelector)
	for i := range spec.Ingress {
		policyPorts(c.Field("ingress").Index(i).Field("ports"), spec.Ingress[i].Ports)
		policyPeers(c.Field("ingress").Index(i).Field("from"), spec.Ingress[i].From)
	}
	for i := range spec.Egress {
		policyPorts(c.Field("egress").Index(i).Field("ports"), spec.Egress[i].Ports)
		policyPeers(c.Field("egress").Index(i).Field("to"), spec.Egress[i].To)
	}
	if len(spec.PolicyTypes) > 2 {
		c.Field("policyTypes").Invalid("networkPolicy.typeCount", spec.PolicyTypes, "there are only two types, Ingress and Egress")
		return
	}
	for i, policyType := range spec.PolicyTypes {
		OneOf(c.Field("policyTypes").Index(i), policyType, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
}

// selectorValues is the waiver of a policy whose own podSelector has bad values. It covers its peers too.
const selectorValues = "networkPolicy.selectorValues"

func peerSelector(c Cursor, selector *metav1.LabelSelector) {
	LabelSelectorShape(c, selector)
	LabelSelectorValues(common.WaivedBy(c, selectorValues), selector)
}

func policyPorts(c Cursor, ports []networkingv1.NetworkPolicyPort) {
	for i := range ports {
		c, port := c.Index(i), &ports[i]
		OneOfIfSet(c.Field("protocol"), port.Protocol, corev1.ProtocolSCTP, corev1.ProtocolTCP, corev1.ProtocolUDP)
		if port.Port != nil {
			common.PortNumberOrName(c.Field("port"), *port.Port)
		}
		switch c := c.Field("endPort"); {
		case port.EndPort == nil:
		case port.Port == nil || port.Port.Type != intstr.Int:
			c.Invalid("networkPolicy.endPort", *port.EndPort, "ends a range, so port has to be the number that starts it")
		default:
			Between(c, *port.EndPort, max(port.Port.IntVal, 1), 65535)
		}
	}
}

func policyPeers(c Cursor, peers []networkingv1.NetworkPolicyPeer) {
	for i := range peers {
		c, peer := c.Index(i), &peers[i]
		peerSelector(c.Field("podSelector"), peer.PodSelector)
		peerSelector(c.Field("namespaceSelector"), peer.NamespaceSelector)
		selects := peer.PodSelector != nil || peer.NamespaceSelector != nil
		switch {
		case peer.IPBlock == nil && !selects:
			c.Required("networkPolicy.peer", "a peer needs a podSelector, a namespaceSelector or an ipBlock")
		case peer.IPBlock != nil && selects:
			c.Forbidden("networkPolicy.peer", "an ipBlock stands alone; make the selectors a peer of their own")
		}
		if peer.IPBlock != nil {
			ipBlock(c.Field("ipBlock"), peer.IPBlock)
		}
	}
}

func ipBlock(c Cursor, block *networkingv1.IPBlock) {
	if !Required(c.Field("cidr"), block.CIDR) {
		return
	}
	blockRange(c.Field("cidr"), block.CIDR)
	whole := ParseCIDR(block.CIDR)
	if !whole.IsValid() {
		return
	}
	bits := writtenBits(block.CIDR)
	for i, text := range block.Except {
		c, part := c.Field("except").Index(i), ParseCIDR(text)
		blockRange(c, text)
		if part.IsValid() && (writtenBits(text) <= bits || !whole.Contains(part.Masked().Addr())) {
			c.Invalid("networkPolicy.except", text, "has to be a smaller range inside %s", block.CIDR)
		}
	}
}

// writtenBits is the length of a valid range's prefix as it is written, even for IPv4 mapped into IPv6.
func writtenBits(cidr string) int {
	bits, _ := strconv.Atoi(cidr[strings.IndexByte(cidr, '/')+1:])
	return bits
}

// blockRange lets an update keep a bad range since 1.36, wherever in the policy it moves.
func blockRange(c Cursor, text string) {
	if c.Since(featuregates.V1_36) {
		c = c.Waive(text)
	}
	LegacyCIDR(c, text)
}
