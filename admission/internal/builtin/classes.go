package builtin

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-helpers/storage/volume"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
)

// DefaultStorageClass gives a new claim that names no class the default one.
var DefaultStorageClass = admission.Plugin{Records: true, Mutator: onCreate(addStorageClass)}

func addStorageClass(ctx context.Context, r *admission.Attributes, claim *corev1.PersistentVolumeClaim) error {
	if volume.PersistentVolumeClaimHasClass(claim) {
		return nil
	}
	name, err := defaultClass[*storagev1.StorageClass](ctx, r, "storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class")
	if name != "" {
		claim.Spec.StorageClassName = &name
		r.Record("spec.storageClassName", admission.Reference{Kind: "StorageClass", Name: name})
	}
	return err
}

// DefaultIngressClass gives a new Ingress that names no class the default one.
var DefaultIngressClass = admission.Plugin{Records: true, Mutator: onCreate(addIngressClass)}

func addIngressClass(ctx context.Context, r *admission.Attributes, ingress *networkingv1.Ingress) error {
	if _, annotated := ingress.Annotations["kubernetes.io/ingress.class"]; annotated || ingress.Spec.IngressClassName != nil {
		return nil
	}
	name, err := defaultClass[*networkingv1.IngressClass](ctx, r, networkingv1.AnnotationIsDefaultIngressClass)
	if name != "" {
		ingress.Spec.IngressClassName = &name
		r.Record("spec.ingressClassName", admission.Reference{Kind: "IngressClass", Name: name})
	}
	return err
}

// defaultClass returns the name of the newest class that one of the annotations marks, or "". Of equally new ones it is the first.
func defaultClass[T interface {
	runtime.Object
	metav1.Object
}](ctx context.Context, r *admission.Attributes, annotations ...string) (name string, _ error) {
	classes, err := admission.List[T](ctx, r, "")
	var newest time.Time
	for _, class := range classes {
		marked := slices.ContainsFunc(annotations, func(key string) bool { return class.GetAnnotations()[key] == "true" })
		if created := class.GetCreationTimestamp().Time; marked && (name == "" || created.After(newest)) {
			name, newest = class.GetName(), created
		}
	}
	return name, err
}

// PersistentVolumeClaimResize lets a claim grow only if its class allows that.
var PersistentVolumeClaimResize = admission.Plugin{Validator: onUpdate("", checkExpansion)}

func checkExpansion(ctx context.Context, r *admission.Attributes, claim, old *corev1.PersistentVolumeClaim) error {
	const rule, path = "claimResize.notExpandable", "spec.resources.requests[storage]"
	name := volume.GetPersistentVolumeClaimClass(claim)
	switch {
	case claim.Spec.Resources.Requests.Storage().Cmp(*old.Spec.Resources.Requests.Storage()) <= 0:
		return nil
	case old.Status.Phase != corev1.ClaimBound:
		return r.Forbid(cause(rule, path, "a claim can grow only once it is bound"))
	case name == "" || name != volume.GetPersistentVolumeClaimClass(old):
		return r.Forbid(cause(rule, path, "a claim can grow only if it has had a StorageClass, and keeps it"))
	}
	source := admission.Reference{Kind: "StorageClass", Name: name}
	switch class, err := admission.Get[*storagev1.StorageClass](ctx, r, "", name); {
	case err != nil:
		return err
	case class == nil:
		return r.Forbid(cause("claimResize.missingClass", path, "a claim can grow only if its class allows that, and the cluster has no %s", source), source)
	case !ptr.Deref(class.AllowVolumeExpansion, false):
		return r.Forbid(cause(rule, path, "the claim cannot grow unless %s sets allowVolumeExpansion", source), source)
	}
	return nil
}
