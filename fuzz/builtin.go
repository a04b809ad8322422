package fuzz

import (
	"slices"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/types/defaults"
	resourcev1alpha3 "github.com/kubevet/kubevet/types/resource/v1alpha3"
)

// isBuiltin reports whether a type is Kubernetes' own. The older versions of those
// lose fields of the hub by design, as the server's do, and no user can change that.
func isBuiltin(obj runtime.Object) bool {
	pkg := packageOf(obj)
	return pkg == packageOf(&resourcev1alpha3.ResourceClaim{}) || slices.ContainsFunc(
		[]string{"k8s.io/api/", "k8s.io/apiextensions-apiserver/", "k8s.io/kube-aggregator/"},
		func(module string) bool { return strings.HasPrefix(pkg, module) })
}

// clearBuiltinChanges removes the differences that a trip through the hub is meant to make in
// a built-in kind: what the server's own conversions add, and retired fields that no hub holds.
func clearBuiltinChanges(obj runtime.Object) {
	switch obj := obj.(type) {
	case *autoscalingv1.HorizontalPodAutoscaler:
		defaults.Pointer(&obj.Spec.TargetCPUUtilizationPercentage, 80)
		delete(obj.Annotations, "autoscaling.alpha.kubernetes.io/current-metrics")
	case *resourcev1beta1.ResourceSlice:
		for i := range obj.Spec.Devices {
			defaults.Pointer(&obj.Spec.Devices[i].Basic, resourcev1beta1.BasicDevice{})
		}
	case *resourcev1alpha3.ResourceSlice:
		for i := range obj.Spec.Devices {
			defaults.Pointer(&obj.Spec.Devices[i].Basic, resourcev1alpha3.BasicDevice{})
		}
	case *certificatesv1beta1.PodCertificateRequest:
		obj.Spec.PKIXPublicKey, obj.Spec.ProofOfPossession = nil, nil // v1 has neither
	case *resourcev1alpha3.DeviceClass:
		obj.Spec.SuitableNodes = nil
	case *resourcev1alpha3.ResourceClaimTemplate:
		obj.Spec.Spec.Controller = ""
	case *resourcev1alpha3.ResourceClaim:
		obj.Spec.Controller, obj.Status.DeallocationRequested = "", false
		if obj.Status.Allocation != nil {
			obj.Status.Allocation.Controller = ""
		}
	default:
		items, _ := meta.ExtractList(obj) // none, unless it is a list
		for _, item := range items {
			if item != nil {
				clearBuiltinChanges(item)
			}
		}
	}
}
