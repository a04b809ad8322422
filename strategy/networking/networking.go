// Package networking holds the strategies of the networking.k8s.io group.
package networking

import (
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"reflect"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/networking/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/networking"
)

// ServiceCIDR is the strategy of a ServiceCIDR.
var ServiceCIDR = &strategy.Strategy[v1.ServiceCIDR]{
	ClusterScoped: true,
	Status: &strategy.Status[v1.ServiceCIDR]{
		Copy: func(to, from *v1.ServiceCIDR) { to.Status = from.Status },
		Open: func(c Cursor) bool { return !c.Enabled(featuregates.ServiceCIDRStatusFieldWiping) },
		PrepareUpdate: func(c Cursor, cidr, old *v1.ServiceCIDR) {
			if c.Since(featuregates.V1_32) {
				metav1.ResetObjectMetaForStatus(cidr, old)
			}
		},
	},
	Rules:      rules.ServiceCIDR,
	Transition: rules.ServiceCIDRTransition,
}

// IPAddress is the strategy of an IPAddress.
var IPAddress = &strategy.Strategy[v1.IPAddress]{
	ClusterScoped: true,
	Rules:         rules.IPAddress,
	Transition:    rules.IPAddressTransition,
}

// Ingress is the strategy of an Ingress.
var Ingress = &strategy.Strategy[v1.Ingress]{
	Status: &strategy.Status[v1.Ingress]{
		Copy:     func(to, from *v1.Ingress) { to.Status = from.Status },
		Rules:    rules.IngressStatus,
		Warnings: ingressStatusWarnings,
	},
	Generation: func(obj, old *v1.Ingress) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:      rules.Ingress,
	Warnings:   ingressWarnings,
}

// IngressClass is the strategy of an IngressClass.
var IngressClass = &strategy.Strategy[v1.IngressClass]{
	ClusterScoped: true,
	Default:       v1.DefaultIngressClass,
	Generation:    func(obj, old *v1.IngressClass) bool { return !Equal(&obj.Spec, &old.Spec) },
	Rules:         rules.IngressClass,
	Transition:    rules.IngressClassTransition,
}

// NetworkPolicy is the strategy of a NetworkPolicy.
var NetworkPolicy = &strategy.Strategy[v1.NetworkPolicy]{
	Default: v1.DefaultNetworkPolicy,
	// Here the server tells an empty list from an absent one.
	Generation: func(obj, old *v1.NetworkPolicy) bool { return !reflect.DeepEqual(&obj.Spec, &old.Spec) },
	Rules:      rules.NetworkPolicy,
	Warnings:   networkPolicyWarnings,
}

func ingressWarnings(c Cursor, ingress, old *v1.Ingress) {
	if _, ok := ingress.Annotations[networkingv1beta1.AnnotationIngressClass]; ok && old == nil && ingress.Spec.IngressClassName == nil {
		c.Field("metadata").Field("annotations").Key(networkingv1beta1.AnnotationIngressClass).Warn("ingress.classAnnotation", "spec.ingressClassName has taken the place of this annotation")
	}
}

func ingressStatusWarnings(c Cursor, ingress, _ *v1.Ingress) {
	for i, point := range ingress.Status.LoadBalancer.Ingress {
		if point.IP != "" && c.Since(featuregates.V1_33) {
			WarnIP(c.Field("status").Field("loadBalancer").Field("ingress").Index(i), point.IP)
		}
	}
}

func networkPolicyWarnings(c Cursor, policy, _ *v1.NetworkPolicy) {
	if c.Before(featuregates.V1_33) {
		return
	}
	for i, rule := range policy.Spec.Ingress {
		peerWarnings(c.Field("spec").Field("ingress").Index(i).Field("from"), rule.From)
	}
	for i, rule := range policy.Spec.Egress {
		peerWarnings(c.Field("spec").Field("egress").Index(i).Field("to"), rule.To)
	}
}

func peerWarnings(c Cursor, peers []networkingv1.NetworkPolicyPeer) {
	for i, peer := range peers {
		if block := peer.IPBlock; block != nil {
			c := c.Index(i).Field("ipBlock")
			WarnCIDR(c.Field("cidr"), block.CIDR)
			for j, except := range block.Except {
				WarnCIDR(c.Field("except").Index(j), except)
			}
		}
	}
}
