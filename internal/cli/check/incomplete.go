package check

import (
	"cmp"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/storage/volume"

	"github.com/kubevet/kubevet/admission"
)

// This file finds what a cluster might have added to an object from something that was
// not shown. A policy that looks at such a field would judge an object that never exists.

// unsettled returns the names of the fields of a request's object that are in doubt.
func (v *view) unsettled(r *admission.Attributes) (fields []string) {
	if v.Admission.Complete {
		return nil
	}
	switch obj := r.Object.(type) {
	case *corev1.Pod:
		if obj.Spec.Priority == nil {
			fields = append(fields, "priority", "preemptionPolicy")
		}
		if v.lacksAccount(r) {
			fields = append(fields, "imagePullSecrets")
		}
		if class := obj.Spec.RuntimeClassName; class != nil && v.others.governing[runtimeKind].named("", *class) == nil {
			fields = append(fields, "overhead", "nodeSelector", "tolerations")
		}
	case *corev1.PersistentVolumeClaim:
		if !volume.PersistentVolumeClaimHasClass(obj) {
			fields = append(fields, "storageClassName")
		}
	case *networkingv1.Ingress:
		if obj.Spec.IngressClassName == nil && !metav1.HasAnnotation(obj.ObjectMeta, "kubernetes.io/ingress.class") {
			fields = append(fields, "ingressClassName")
		}
	}
	return fields
}

// lacksAccount reports whether a request's object is a pod whose account may be there, and was not shown.
func (v *view) lacksAccount(r *admission.Attributes) bool {
	pod, ok := r.Object.(*corev1.Pod)
	return ok && !v.Admission.Complete && !metav1.HasAnnotation(pod.ObjectMeta, corev1.MirrorPodAnnotationKey) &&
		cmp.Or(pod.Spec.ServiceAccountName, "default") != "default" && v.others.governing[accountKind].named(r.Namespace, pod.Spec.ServiceAccountName) == nil
}

// tripsOverToken reports whether policies have only failed to evaluate, on a pod that lacks the token volume that nearly every pod gets.
func (v *view) tripsOverToken(r *admission.Attributes, err error) bool {
	refusal, ok := errors.AsType[*admission.Refusal](err)
	return ok && v.lacksAccount(r) && !slices.ContainsFunc(refusal.Errors, func(err *field.Error) bool { return err.Origin != "admissionPolicy.evaluation" })
}
