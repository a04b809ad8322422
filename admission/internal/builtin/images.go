package builtin

import (
	"context"
	"iter"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/kube/podspec"
)

// AlwaysPullImages has each node pull a pod's images, so that one that it has cached is of no use without credentials.
var AlwaysPullImages = admission.Plugin{
	Records: true,
	Mutator: onWrite(func(_ context.Context, r *admission.Attributes, pod, old *corev1.Pod) error {
		for path, policy := range laxPullPolicies(pod, old) {
			*policy = corev1.PullAlways
			r.Record(path, nothing)
		}
		return nil
	}),
	Validator: onWrite(func(_ context.Context, r *admission.Attributes, pod, old *corev1.Pod) error {
		for path, policy := range laxPullPolicies(pod, old) {
			return internal(r.Forbid(cause("alwaysPullImages.policy", path, "this cluster takes only Always, and a later plugin has set %s", *policy)))
		}
		return nil
	}),
}

// laxPullPolicies yields those that are not Always, unless the write is an update that brings no new image.
func laxPullPolicies(pod, old *corev1.Pod) iter.Seq2[string, *corev1.PullPolicy] {
	return func(yield func(string, *corev1.PullPolicy) bool) {
		spec := &pod.Spec
		if old != nil && images(&old.Spec).IsSuperset(images(spec)) {
			return
		}
		for i, container := range containers(spec) {
			if container.ImagePullPolicy != corev1.PullAlways && !yield(containerPath(spec, i, "imagePullPolicy"), &container.ImagePullPolicy) {
				return
			}
		}
		for i, volume := range spec.Volumes {
			if image := volume.Image; image != nil && image.PullPolicy != corev1.PullAlways && !yield(item("spec.volumes", i)+".image.pullPolicy", &image.PullPolicy) {
				return
			}
		}
	}
}

func images(spec *corev1.PodSpec) sets.Set[string] {
	names := sets.New[string]()
	for container := range podspec.AllContainers(spec) {
		names.Insert(container.Image)
	}
	return names
}
