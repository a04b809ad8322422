package builtin

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/nodedeclaredfeatures"
	"k8s.io/component-helpers/nodedeclaredfeatures/features"
	"k8s.io/component-helpers/nodedeclaredfeatures/features/inplacepodresize"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// NodeDeclaredFeatureValidator refuses a change to a pod, or a device, that needs a feature which its node has not declared.
var NodeDeclaredFeatureValidator = admission.Plugin{Validator: steps(onUpdate("", checkNodeFeatures), onUpdate("resize", checkNodeFeatures), onWrite(checkSliceFeatures))}

func checkNodeFeatures(ctx context.Context, r *admission.Attributes, pod, old *corev1.Pod) error {
	if !r.Enabled(featuregates.NodeDeclaredFeatures) || pod.Spec.NodeName == "" || pod.Generation == old.Generation {
		return nil
	}
	needed := neededFeatures(r, pod, old)
	if len(needed) == 0 {
		return nil
	}
	node, err := namedNode(ctx, r, "nodeFeatures.missingNode", "spec.nodeName", pod.Spec.NodeName)
	if err != nil {
		return err
	}
	if needed = slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(node.Status.DeclaredFeatures, name) }); len(needed) == 0 {
		return nil
	}
	return r.Forbid(cause("nodeFeatures.undeclared", "spec", "the node %q cannot carry out this change: its declaredFeatures lack %s", node.Name, strings.Join(needed, ", ")), reference("Node", node))
}

// laterFeatures are those of the library that older releases do not ask for.
var laterFeatures = map[string]featuregates.Release{
	inplacepodresize.IPPRInitContainersFeatureGate:      featuregates.V1_36,
	inplacepodresize.IPPRMemoryBackedVolumesFeatureGate: featuregates.V1_37,
}

func neededFeatures(r *admission.Attributes, pod, old *corev1.Pod) (names []string) {
	before, after := &nodedeclaredfeatures.PodInfo{Spec: &old.Spec, Status: &old.Status}, &nodedeclaredfeatures.PodInfo{Spec: &pod.Spec, Status: &pod.Status}
	for _, feature := range features.AllFeatures {
		if r.Since(laterFeatures[feature.Name()]) && feature.InferForUpdate(before, after) {
			names = append(names, feature.Name())
		}
	}
	// Only 1.35 has this one.
	if r.Before(featuregates.V1_36) && old.Status.QOSClass == corev1.PodQOSGuaranteed && !slices.EqualFunc(pod.Spec.Containers, old.Spec.Containers,
		func(a, b corev1.Container) bool { return a.Resources.Requests.Cpu().Equal(*b.Resources.Requests.Cpu()) }) {
		names = append(names, "GuaranteedQoSPodCPUResize")
	}
	slices.Sort(names)
	return names
}

// PodResizeValidator refuses a resize that the pod's node could never carry out.
var PodResizeValidator = admission.Plugin{Validator: onUpdate("resize", checkResize)}

func checkResize(ctx context.Context, r *admission.Attributes, pod, old *corev1.Pod) error {
	if pod.Spec.NodeName == "" || pod.Generation == old.Generation {
		return nil
	}
	node, err := namedNode(ctx, r, "podResize.missingNode", "spec.nodeName", pod.Spec.NodeName)
	if err != nil {
		return err
	}
	// Autoscalers tell the two refusals apart by the type of their cause.
	refuse := func(why metav1.CauseType, errs field.ErrorList) error {
		refusal := r.Forbid(errs, reference("Node", node))
		refusal.Status.ErrStatus.Details.Causes = []metav1.StatusCause{{Type: why}}
		return refusal
	}
	if os, known := node.Labels[corev1.LabelOSStable]; known && os != string(corev1.Linux) {
		return refuse("UnsupportedPlatform", cause("podResize.platform", "spec", "only a pod on Linux can be resized, and the node %q runs %q", node.Name, os))
	}
	requests := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if wanted, has := requests[name], node.Status.Allocatable[name]; wanted.Cmp(has) > 0 {
			return refuse("NodeCapacity", cause("podResize.capacity", "spec", "the pod would request %s of %s, and the node %q has %s to allocate", &wanted, name, node.Name, &has))
		}
	}
	return nil
}
