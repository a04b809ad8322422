package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/core/v1"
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
	if c.Before(featuregates.V1_33) {
		resizeByName(pod, old)
	} else if len(pod.Spec.Containers) == len(old.Spec.Containers) && len(pod.Spec.InitContainers) == len(old.Spec.InitContainers) {
		resizeInOrder(c, pod, old) // any other pod is left as it was sent, to be refused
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

func resizeInOrder(c Cursor, pod, old *corev1.Pod) {
	sent, spec := revertPod(pod, old), &pod.Spec
	spec.Containers, spec.InitContainers = resized(spec.Containers, sent.Containers), resized(spec.InitContainers, sent.InitContainers)
	if c.Enabled(featuregates.InPlacePodVerticalScalingMemoryBackedVolumes) {
		spec.Volumes = sent.Volumes
	}
	if !c.Enabled(featuregates.InPlacePodLevelResourcesVerticalScaling) {
		return
	}
	switch {
	case !c.Enabled(featuregates.PodLevelResourcesFixDefaulting):
		spec.Resources = sent.Resources
	case sent.Resources != nil:
		spec.Resources = sent.Resources
		v1.DefaultPodResources(c.Request().Env(), spec)
	}
}

// resized returns the old containers with the sizes of as many that were sent,
// and with their names, so that a change of order is refused.
func resized(old, sent []corev1.Container) []corev1.Container {
	containers := slices.Clone(old)
	for i := range containers {
		to, from := &containers[i], &sent[i]
		to.Name, to.Resources, to.ResizePolicy = from.Name, from.Resources, from.ResizePolicy
	}
	return containers
}

// resizeByName is a resize in 1.32, which ignores the containers that it does not know.
func resizeByName(pod, old *corev1.Pod) {
	sent := revertPod(pod, old).Containers
	byName := make(map[string]*corev1.Container, len(sent))
	for i := range sent {
		byName[sent[i].Name] = &sent[i]
	}
	pod.Spec.Containers = slices.Clone(old.Spec.Containers)
	for i := range pod.Spec.Containers {
		to := &pod.Spec.Containers[i]
		if from := byName[to.Name]; from != nil {
			if from.Resources.Requests != nil && !Equal(&from.Resources, &to.Resources) {
				pod.Status.Resize = resizeProposed
			}
			to.Resources, to.ResizePolicy = from.Resources, from.ResizePolicy
		}
	}
}

// resizeProposed is the status that releases before 1.33 give a pod whose resize the node has yet to see.
const resizeProposed corev1.PodResizeStatus = "Proposed"

// preparePodUpdate also serves 1.31, in which a plain update resizes a pod.
func preparePodUpdate(c Cursor, pod, old *corev1.Pod) {
	countPodGeneration(c, pod, old)
	if c.Since(featuregates.V1_32) || !c.Enabled(featuregates.InPlacePodVerticalScaling) || len(pod.Spec.Containers) != len(old.Spec.Containers) {
		return
	}
	allocated := map[string]corev1.ResourceList{}
	for _, status := range slices.Backward(pod.Status.ContainerStatuses) {
		allocated[status.Name] = status.AllocatedResources
	}
	for i := range pod.Spec.Containers {
		container := &pod.Spec.Containers[i]
		has, reported := allocated[container.Name]
		if asks := &container.Resources; reported && asks.Requests != nil && !Equal(asks, &old.Spec.Containers[i].Resources) && !Equal(&asks.Requests, &has) {
			pod.Status.Resize = resizeProposed
		}
	}
}
