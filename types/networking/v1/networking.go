// Package v1 adds to the types of k8s.io/api/networking/v1 what that package
// leaves out: their defaults, and helpers. Its types are aliases, so either name will do.
package v1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds of the group, and their main parts.
type (
	Ingress           = networkingv1.Ingress
	IngressSpec       = networkingv1.IngressSpec
	IngressClass      = networkingv1.IngressClass
	IPAddress         = networkingv1.IPAddress
	ParentReference   = networkingv1.ParentReference
	NetworkPolicy     = networkingv1.NetworkPolicy
	NetworkPolicySpec = networkingv1.NetworkPolicySpec
	ServiceCIDR       = networkingv1.ServiceCIDR
	ServiceCIDRSpec   = networkingv1.ServiceCIDRSpec
	ServiceCIDRStatus = networkingv1.ServiceCIDRStatus
)

// DefaultIngressClass fills in what an IngressClass leaves out.
func DefaultIngressClass(_ defaults.Env, class *IngressClass) {
	if parameters := class.Spec.Parameters; parameters != nil {
		defaults.Pointer(&parameters.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
	}
}

// DefaultNetworkPolicy fills in what a NetworkPolicy leaves out. A policy that
// names no types is about ingress, and about egress too if it has rules for that.
func DefaultNetworkPolicy(_ defaults.Env, policy *NetworkPolicy) {
	spec := &policy.Spec
	if len(spec.PolicyTypes) == 0 {
		spec.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
		if len(spec.Egress) > 0 {
			spec.PolicyTypes = append(spec.PolicyTypes, networkingv1.PolicyTypeEgress)
		}
	}
	for _, rule := range spec.Ingress {
		defaultPorts(rule.Ports)
	}
	for _, rule := range spec.Egress {
		defaultPorts(rule.Ports)
	}
}

func defaultPorts(ports []networkingv1.NetworkPolicyPort) {
	for i := range ports {
		defaults.Pointer(&ports[i].Protocol, corev1.ProtocolTCP)
	}
}
