package builtin

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/kubevet/kubevet/admission"
)

// RuntimeClass gives a pod the overhead, the node selector and the tolerations of its class.
var RuntimeClass = admission.Plugin{Records: true, Mutator: onCreate(addRuntimeClass), Validator: onCreate(checkOverhead)}

// runtimeClassOf returns nil for a pod that names none.
func runtimeClassOf(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) (*nodev1.RuntimeClass, error) {
	if pod.Spec.RuntimeClassName == nil {
		return nil, nil
	}
	named := admission.Reference{Kind: "RuntimeClass", Name: *pod.Spec.RuntimeClassName}
	if named.Name == "" || len(content.IsPathSegmentName(named.Name)) > 0 { // the server fails to ask for it
		return nil, internal(r.Forbid(cause("runtimeClass.name", "spec.runtimeClassName", "%q cannot be the name of a RuntimeClass; name one, or leave the field out", named.Name)))
	}
	class, err := admission.Get[*nodev1.RuntimeClass](ctx, r, "", named.Name)
	if class == nil && err == nil {
		err = r.Forbid(cause("runtimeClass.missing", "spec.runtimeClassName", "the cluster has no %s; create it first", named), named)
	}
	return class, err
}

func addRuntimeClass(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	class, err := runtimeClassOf(ctx, r, pod)
	if class == nil {
		return err
	}
	spec, source := &pod.Spec, reference("RuntimeClass", class)
	if class.Overhead != nil && len(spec.Overhead) > 0 {
		if err := matchOverhead(r, spec, class); err != nil {
			return err
		}
	} else if class.Overhead != nil {
		if spec.Overhead = class.Overhead.PodFixed.DeepCopy(); len(spec.Overhead) > 0 {
			r.Record("spec.overhead", source)
		}
	}
	if class.Scheduling == nil {
		return nil
	}
	if err := addNodeSelector(r, spec, class.Scheduling.NodeSelector, "runtimeClass.nodeSelector", source); err != nil {
		return err
	}
	if merged := withoutRedundant(slices.Concat(spec.Tolerations, class.Scheduling.Tolerations)); !equality.Semantic.DeepEqual(merged, spec.Tolerations) {
		spec.Tolerations = merged
		r.Record("spec.tolerations", source)
	}
	return nil
}

func checkOverhead(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	switch class, err := runtimeClassOf(ctx, r, pod); {
	case err != nil:
		return err
	case class != nil && class.Overhead != nil:
		return matchOverhead(r, &pod.Spec, class)
	case pod.Spec.Overhead != nil:
		return r.Forbid(cause("runtimeClass.overhead", "spec.overhead", "only the pod's RuntimeClass can give it an overhead; leave it out"))
	}
	return nil
}

func matchOverhead(r *admission.Attributes, spec *corev1.PodSpec, class *nodev1.RuntimeClass) error {
	if equality.Semantic.DeepEqual(spec.Overhead, class.Overhead.PodFixed) {
		return nil
	}
	return r.Forbid(cause("runtimeClass.overhead", "spec.overhead", "it differs from that of the class %q; leave it out", class.Name), reference("RuntimeClass", class))
}
