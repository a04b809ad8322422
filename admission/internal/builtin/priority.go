package builtin

import (
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	schedulingv1alpha3 "k8s.io/api/scheduling/v1alpha3"
	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// Priority gives a pod or a group of pods the priority of its class, and allows one default class.
var Priority = admission.Plugin{Records: true, Mutator: admission.Func(setPriority), Validator: onWrite(checkOneDefault)}

func setPriority(ctx context.Context, r *admission.Attributes) error {
	if r.Subresource != "" {
		return nil
	}
	switch obj := r.Object.(type) {
	case *corev1.Pod:
		spec := &obj.Spec
		if old, isUpdate := r.OldObject.(*corev1.Pod); isUpdate {
			keep(r, "spec.priority", &spec.Priority, old.Spec.Priority)
			keep(r, "spec.preemptionPolicy", &spec.PreemptionPolicy, old.Spec.PreemptionPolicy)
			return nil
		}
		return resolvePriority(ctx, r, &spec.PriorityClassName, &spec.Priority, &spec.PreemptionPolicy)
	case *schedulingv1beta1.PodGroup:
		return resolveGroupPriority(ctx, r, &obj.Spec.PriorityClassName, &obj.Spec.Priority, &obj.Spec.PreemptionPolicy)
	case *schedulingv1alpha3.CompositePodGroup:
		return resolveGroupPriority(ctx, r, &obj.Spec.PriorityClassName, &obj.Spec.Priority, &obj.Spec.PreemptionPolicy)
	}
	return nil
}

// keep gives a field that an update leaves out its old value, since a client that has sent the same manifest before never saw it.
func keep[T any](r *admission.Attributes, path string, value **T, old *T) {
	if *value == nil && old != nil {
		*value = new(*old)
		r.Record(path, nothing)
	}
}

func resolveGroupPriority[Policy ~string](ctx context.Context, r *admission.Attributes, className *string, priority **int32, policy **Policy) error {
	if r.Operation != admission.Create {
		return nil
	}
	if !r.Enabled(featuregates.PodGroupPreemptionPolicy) {
		policy = nil
	}
	return resolvePriority(ctx, r, className, priority, policy)
}

var noClass schedulingv1.PriorityClass

// resolvePriority fills in three fields of a spec from its class. Policy is nil if the spec has none.
func resolvePriority[Policy ~string](ctx context.Context, r *admission.Attributes, className *string, priority **int32, policy **Policy) error {
	class, err := priorityClass(ctx, r, *className)
	if err != nil {
		return err
	}
	source := nothing
	if class == nil {
		class = &noClass
	} else {
		source = reference("PriorityClass", class)
	}
	mismatch := func(path string, want, got any) error {
		from := "with no class"
		if source != nothing {
			from = "with the class " + strconv.Quote(class.Name)
		}
		return r.Forbid(cause("priority.mismatch", path, "%s it is %v, not %v; leave it out", from, want, got), sources(source)...)
	}
	if *className != class.Name {
		*className = class.Name
		r.Record("spec.priorityClassName", source)
	}
	if !derive(r, "spec.priority", priority, class.Value, source) {
		return mismatch("spec.priority", class.Value, **priority)
	}
	if want := Policy(ptr.Deref(class.PreemptionPolicy, corev1.PreemptLowerPriority)); policy != nil && !derive(r, "spec.preemptionPolicy", policy, want, source) {
		return mismatch("spec.preemptionPolicy", want, **policy)
	}
	return nil
}

// derive sets a field that is left out, and reports whether it has the value.
func derive[T comparable](r *admission.Attributes, path string, field **T, value T, source admission.Reference) bool {
	if *field == nil {
		*field = &value
		r.Record(path, source)
	}
	return **field == value
}

func sources(source admission.Reference) []admission.Reference {
	if source == nothing {
		return nil
	}
	return []admission.Reference{source}
}

// priorityClass returns the class of a name, or for no name the default one, which may be nil.
func priorityClass(ctx context.Context, r *admission.Attributes, name string) (*schedulingv1.PriorityClass, error) {
	if name == "" {
		return defaultPriorityClass(ctx, r)
	}
	class, err := admission.Get[*schedulingv1.PriorityClass](ctx, r, "", name)
	if class == nil && err == nil {
		missing := admission.Reference{Kind: "PriorityClass", Name: name}
		err = r.Forbid(cause("priority.missingClass", "spec.priorityClassName", "the cluster has no %s; create it first", missing), missing)
	}
	return class, err
}

// defaultPriorityClass returns the lowest one, should a race have left several.
func defaultPriorityClass(ctx context.Context, r *admission.Attributes) (found *schedulingv1.PriorityClass, _ error) {
	classes, err := admission.List[*schedulingv1.PriorityClass](ctx, r, "")
	for _, class := range classes {
		if class.GlobalDefault && (found == nil || class.Value < found.Value) {
			found = class
		}
	}
	return found, err
}

func checkOneDefault(ctx context.Context, r *admission.Attributes, class, old *schedulingv1.PriorityClass) error {
	if !class.GlobalDefault {
		return nil
	}
	other, err := defaultPriorityClass(ctx, r)
	if other == nil || old != nil && other.Name == class.Name {
		return err
	}
	return r.Forbid(cause("priority.secondDefault", "globalDefault", "the class %q is the default, and a cluster has only one", other.Name), reference("PriorityClass", other))
}
