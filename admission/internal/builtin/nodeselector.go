package builtin

import (
	"context"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/kubevet/kubevet/admission"
)

// PodNodeSelector holds the pods of a namespace to some nodes. The settings are those of its
// configuration file: clusterDefaultNodeSelector, and for any namespace the labels that its pods may select.
func PodNodeSelector(settings map[string]string) (admission.Plugin, error) {
	selectors := nodeSelectors{}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		var err error
		if selectors[key], err = labels.ConvertSelectorToLabelsMap(settings[key]); err != nil {
			return admission.Plugin{}, fmt.Errorf("the node selector for %s is not a list such as disk=ssd,zone=a: %w", key, err)
		}
	}
	return admission.Plugin{Records: true, Mutator: onCreate(selectors.add), Validator: onCreate(selectors.check)}, nil
}

type nodeSelectors map[string]labels.Set

// required returns what the pods of the request's namespace have to select, and the namespace if that says so itself.
func (s nodeSelectors) required(ctx context.Context, r *admission.Attributes) (labels.Set, admission.Reference, error) {
	const annotation = "scheduler.alpha.kubernetes.io/node-selector"
	namespace, err := namespaceOf(ctx, r)
	if err != nil {
		return nil, nothing, err
	}
	text, annotated := namespace.Annotations[annotation]
	if !annotated {
		return s["clusterDefaultNodeSelector"], nothing, nil
	}
	source := reference("Namespace", namespace)
	selector, err := labels.ConvertSelectorToLabelsMap(text)
	if err != nil {
		err = internal(r.Forbid(cause("podNodeSelector.annotation", "spec.nodeSelector", "the annotation %s of %s is not a list such as disk=ssd,zone=a: %v", annotation, source, err), source))
	}
	return selector, source, err
}

func (s nodeSelectors) add(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	selector, source, err := s.required(ctx, r)
	if err == nil {
		err = addNodeSelector(r, &pod.Spec, selector, "podNodeSelector.conflict", source)
	}
	if err != nil {
		return err
	}
	return s.check(ctx, r, pod)
}

func (s nodeSelectors) check(ctx context.Context, r *admission.Attributes, pod *corev1.Pod) error {
	selector, source, err := s.required(ctx, r)
	if err == nil {
		err = checkNodeSelector(r, &pod.Spec, selector, "podNodeSelector.conflict", source)
	}
	allowed := s[r.Namespace]
	if err != nil || len(allowed) == 0 {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(pod.Spec.NodeSelector)) {
		if value, ok := allowed[key]; !ok || value != pod.Spec.NodeSelector[key] {
			return r.Forbid(cause("podNodeSelector.notAllowed", "spec.nodeSelector["+key+"]", "the pods of this namespace may select only %s", allowed))
		}
	}
	return nil
}

// addNodeSelector adds to a pod's node selector, unless that has another value for one of the labels.
func addNodeSelector(r *admission.Attributes, spec *corev1.PodSpec, selector map[string]string, rule string, source admission.Reference) error {
	if err := checkNodeSelector(r, spec, selector, rule, source); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if _, ok := spec.NodeSelector[key]; !ok {
			spec.NodeSelector = labels.Merge(spec.NodeSelector, labels.Set{key: selector[key]})
			r.Record("spec.nodeSelector."+key, source)
		}
	}
	return nil
}

func checkNodeSelector(r *admission.Attributes, spec *corev1.PodSpec, selector map[string]string, rule string, source admission.Reference) error {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value, ok := spec.NodeSelector[key]; ok && value != selector[key] {
			by := "the cluster's default"
			if source != nothing {
				by = source.String()
			}
			return r.Forbid(cause(rule, "spec.nodeSelector["+key+"]", "%s selects %q here, and the pod %q", by, selector[key], value), sources(source)...)
		}
	}
	return nil
}
