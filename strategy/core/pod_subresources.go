package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// revertPod gives a Pod the spec and the user's metadata of the old one, and returns the spec that was sent.
func revertPod(pod, old *corev1.Pod) corev1.PodSpec {
	sent := pod.Spec
	pod.Spec = old.Spec
	metav1.ResetObjectMetaForStatus(&pod.ObjectMeta, &old.ObjectMeta)
	return sent
}

func keepOnlyEphemeralContainers(pod, old *corev1.Pod) {
	copyPodStatus(pod, old)
	sent := revertPod(pod, old)
	pod.Spec.EphemeralContainers = sent.EphemeralContainers
}

func prepareResize(c Cursor, pod, old *corev1.Pod) {
	if c.Before(featuregates.V1_32) || !c.Enabled(featuregates.InPlacePodVerticalScaling) {
		c.Refuse("pod.noResize", &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: 404, Reason: metav1.StatusReasonNotFound,
			Message: "the subresource resize needs release 1.32 or later, with the gate InPlacePodVerticalScaling on",
		}})
		return
	}
	sent := revertPod(pod, old)
	pod.Spec.Containers = resized(old.Spec.Containers, sent.Containers)
	if c.Since(featuregates.V1_33) {
		pod.Spec.InitContainers = resized(old.Spec.InitContainers, sent.InitContainers)
	}
	if c.Enabled(featuregates.InPlacePodLevelResourcesVerticalScaling) {
		pod.Spec.Resources = sent.Resources
	}
	preparePartOfPod(c, pod, old)
}

// preparePartOfPod ends the preparation of both subresources. Before 1.33 a
// write to either left no trace in managedFields.
func preparePartOfPod(c Cursor, pod, old *corev1.Pod) {
	countPodGeneration(c, pod, old)
	if c.Before(featuregates.V1_33) {
		pod.ManagedFields = old.ManagedFields
	}
}

// resized returns the old containers with the sizes of those that were sent.
// If they are not the same containers, it returns those sent, to be refused.
func resized(old, sent []corev1.Container) []corev1.Container {
	if !slices.EqualFunc(old, sent, func(a, b corev1.Container) bool { return a.Name == b.Name }) {
		return sent
	}
	containers := slices.Clone(old)
	for i := range containers {
		containers[i].Resources, containers[i].ResizePolicy = sent[i].Resources, sent[i].ResizePolicy
	}
	return containers
}
