package builtin

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// StorageObjectInUseProtection gives new volumes, claims and attributes classes the finalizer that keeps them while they are in use.
var StorageObjectInUseProtection = admission.Plugin{Records: true, Mutator: steps(
	onCreate(protect[*corev1.PersistentVolume]("kubernetes.io/pv-protection")),
	onCreate(protect[*corev1.PersistentVolumeClaim]("kubernetes.io/pvc-protection")),
	since(featuregates.V1_33, onCreate(protect[*storagev1.VolumeAttributesClass]("kubernetes.io/vac-protection"))),
)}

// PodGroupProtection does the same for a new PodGroup.
var PodGroupProtection = admission.Plugin{Records: true, Mutator: onCreate(protect[*schedulingv1beta1.PodGroup]("scheduling.k8s.io/podgroup-protection"))}

func protect[T metav1.Object](finalizer string) func(context.Context, *admission.Attributes, T) error {
	return func(_ context.Context, r *admission.Attributes, obj T) error {
		if finalizers := obj.GetFinalizers(); !slices.Contains(finalizers, finalizer) {
			r.Record(item("metadata.finalizers", len(finalizers)), nothing)
			obj.SetFinalizers(append(finalizers, finalizer))
		}
		return nil
	}
}

// since returns a step that older releases lack.
func since(release featuregates.Release, step admission.Func) admission.Func {
	return func(ctx context.Context, r *admission.Attributes) error {
		if r.Before(release) {
			return nil
		}
		return step(ctx, r)
	}
}
