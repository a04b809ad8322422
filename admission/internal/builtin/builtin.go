// Package builtin has the small plugins of kube-apiserver. Each is named as it is there.
package builtin

import (
	"context"
	"fmt"
	"iter"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/validation"
)

// onCreate returns a step that sees the creates of one kind.
func onCreate[T runtime.Object](f func(context.Context, *admission.Attributes, T) error) admission.Func {
	return func(ctx context.Context, r *admission.Attributes) error {
		if obj, ok := r.Object.(T); ok && r.Operation == admission.Create && r.Subresource == "" {
			return f(ctx, r, obj)
		}
		return nil
	}
}

// onUpdate returns a step that sees the updates of one kind, or of one subresource of it.
func onUpdate[T runtime.Object](subresource string, f func(_ context.Context, _ *admission.Attributes, obj, old T) error) admission.Func {
	return func(ctx context.Context, r *admission.Attributes) error {
		obj, ok := r.Object.(T)
		if old, hasOld := r.OldObject.(T); ok && hasOld && r.Subresource == subresource {
			return f(ctx, r, obj, old)
		}
		return nil
	}
}

// onWrite returns a step that sees the creates and updates of one kind. On create, old is nil.
func onWrite[T runtime.Object](f func(_ context.Context, _ *admission.Attributes, obj, old T) error) admission.Func {
	return func(ctx context.Context, r *admission.Attributes) error {
		if obj, ok := r.Object.(T); ok && r.Subresource == "" {
			old, _ := r.OldObject.(T)
			return f(ctx, r, obj, old)
		}
		return nil
	}
}

// steps returns a step that runs others until one fails.
func steps(each ...admission.Func) admission.Func {
	return func(ctx context.Context, r *admission.Attributes) error {
		for _, step := range each {
			if err := step(ctx, r); err != nil {
				return err
			}
		}
		return nil
	}
}

// cause returns a reason for a refusal.
func cause(rule, path, format string, args ...any) field.ErrorList {
	return field.ErrorList{{Type: field.ErrorTypeForbidden, Field: path, BadValue: validation.Omitted, Origin: rule, Detail: fmt.Sprintf(format, args...)}}
}

// internal turns a refusal into one with code 500, which is what some plugins of the server answer with.
func internal(refusal *admission.Refusal) *admission.Refusal {
	refusal.Status = apierrors.NewInternalError(refusal.Errors.ToAggregate())
	return refusal
}

func reference(kind string, obj metav1.Object) admission.Reference {
	return admission.Reference{Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}
}

// nothing is the source of a value that comes from no object.
var nothing admission.Reference

// containerPath returns the path of the container at an index of podspec.AllContainers, and then a field of it.
func containerPath(spec *corev1.PodSpec, i int, field string) string {
	return "spec." + podspec.ContainerPath(spec, i) + "." + field
}

// containers yields a pod's init containers, containers and ephemeral containers, with their indexes for [containerPath].
func containers(spec *corev1.PodSpec) iter.Seq2[int, *corev1.Container] {
	return func(yield func(int, *corev1.Container) bool) {
		for i := range len(spec.InitContainers) + len(spec.Containers) + len(spec.EphemeralContainers) {
			if !yield(i, podspec.ContainerAt(spec, i)) {
				return
			}
		}
	}
}
