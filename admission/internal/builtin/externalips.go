package builtin

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/admission"
)

// DenyServiceExternalIPs lets a Service keep or drop its external addresses, and gain none.
var DenyServiceExternalIPs = admission.Plugin{Validator: onWrite(checkExternalIPs)}

func checkExternalIPs(_ context.Context, r *admission.Attributes, service, old *corev1.Service) error {
	for i, ip := range service.Spec.ExternalIPs {
		if old == nil || !slices.Contains(old.Spec.ExternalIPs, ip) {
			return r.Forbid(cause("denyServiceExternalIPs.new", item("spec.externalIPs", i), "this cluster takes no new external address; use a Service of type LoadBalancer"))
		}
	}
	return nil
}
