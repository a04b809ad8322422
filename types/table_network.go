package types

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"

	core "github.com/kubevet/kubevet/types/core/v1"
	discovery "github.com/kubevet/kubevet/types/discovery/v1"
	networking "github.com/kubevet/kubevet/types/networking/v1"
)

func networkKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion, hub(core.DefaultEndpoints), hub(core.DefaultService)),
		in(discoveryv1.SchemeGroupVersion, hub(discovery.DefaultEndpointSlice)),
		in(networkingv1.SchemeGroupVersion,
			hub[networking.Ingress](nil),
			hub(networking.DefaultIngressClass),
			hub[networking.IPAddress](nil),
			hub(networking.DefaultNetworkPolicy),
			hub[networking.ServiceCIDR](nil),
		),
		in(networkingv1beta1.SchemeGroupVersion,
			twin[networkingv1beta1.IPAddress, networking.IPAddress](nil),
			twin[networkingv1beta1.ServiceCIDR, networking.ServiceCIDR](nil),
		),
	)
}
