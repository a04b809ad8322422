package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds that hold a pod's spec, and their key structs.
type (
	// Pod is a group of containers that run together on one node.
	Pod = corev1.Pod
	// PodSpec is what a [Pod] is asked to run.
	PodSpec = corev1.PodSpec
	// PodStatus is what was last seen of a [Pod].
	PodStatus = corev1.PodStatus
	// PodTemplate is a stored [PodTemplateSpec].
	PodTemplate = corev1.PodTemplate
	// PodTemplateSpec is what a controller makes pods from.
	PodTemplateSpec = corev1.PodTemplateSpec
	// Container is one program of a [Pod].
	Container = corev1.Container
)

// DefaultPod fills in what a Pod leaves out, which is more than for a template.
func DefaultPod(env defaults.Env, pod *Pod) {
	spec := &pod.Spec
	dropInitContainerAnnotations(&pod.ObjectMeta)
	defaults.Pointer(&spec.EnableServiceLinks, corev1.DefaultEnableServiceLinks)
	for i := range spec.InitContainers {
		defaultPodContainer(env, spec, &spec.InitContainers[i])
	}
	for i := range spec.Containers {
		defaultPodContainer(env, spec, &spec.Containers[i])
		if env.Before(featuregates.V1_33) && env.Enabled(featuregates.InPlacePodVerticalScaling) {
			defaultResizePolicy(&spec.Containers[i])
		}
	}
	if env.Enabled(featuregates.H2CContainerProbe) {
		for i := range spec.EphemeralContainers {
			defaultHTTPProtocols((*Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
		}
	}
	if env.Enabled(featuregates.PodLevelResources) && !env.Enabled(featuregates.PodLevelResourcesFixDefaulting) {
		DefaultPodResources(env, spec)
	}
	defaultPodSpec(env, spec)
	if *spec.TerminationGracePeriodSeconds < 0 {
		spec.TerminationGracePeriodSeconds = new(int64(1))
	}
	defaultPodStatus(&pod.Status)
}

// DefaultPodTemplate fills in what a PodTemplate leaves out.
func DefaultPodTemplate(env defaults.Env, template *PodTemplate) {
	DefaultPodTemplateSpec(env, &template.Template)
}

// DefaultPodTemplateSpec fills in what the pod template of any kind leaves out.
func DefaultPodTemplateSpec(env defaults.Env, template *PodTemplateSpec) {
	dropInitContainerAnnotations(&template.ObjectMeta)
	defaultPodSpec(env, &template.Spec)
}

func defaultPodSpec(env defaults.Env, spec *PodSpec) {
	defaults.Value(&spec.DNSPolicy, corev1.DNSClusterFirst)
	defaults.Value(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	defaults.Value(&spec.SchedulerName, corev1.DefaultSchedulerName)
	defaults.Pointer(&spec.SecurityContext, corev1.PodSecurityContext{})
	defaults.Pointer(&spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds)
	defaults.Value(&spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	spec.DeprecatedServiceAccount = spec.ServiceAccountName
	defaultResourceList(spec.Overhead)
	defaultRequirements(spec.Resources)
	for i := range spec.Volumes {
		defaultVolume(env, &spec.Volumes[i])
	}
	for container := range podspec.AllContainers(spec) {
		defaultContainer(env, container)
	}
}

// dropInitContainerAnnotations removes the annotations that preceded the field initContainers.
func dropInitContainerAnnotations(meta *metav1.ObjectMeta) {
	if len(meta.Annotations) > 0 {
		delete(meta.Annotations, "pod.alpha.kubernetes.io/init-containers")
		delete(meta.Annotations, "pod.alpha.kubernetes.io/init-container-statuses")
		delete(meta.Annotations, "pod.beta.kubernetes.io/init-containers")
		delete(meta.Annotations, "pod.beta.kubernetes.io/init-container-statuses")
	}
}

func defaultPodStatus(status *PodStatus) {
	// Where podIP and podIPs disagree, the older field wins.
	switch {
	case status.PodIP != "" && (len(status.PodIPs) == 0 || status.PodIPs[0].IP != status.PodIP):
		status.PodIPs = []corev1.PodIP{{IP: status.PodIP}}
	case len(status.PodIPs) > 0:
		status.PodIP = status.PodIPs[0].IP
	}
	defaultResourceList(status.AllocatedResources)
	defaultRequirements(status.Resources)
	for _, list := range [...][]corev1.ContainerStatus{status.InitContainerStatuses, status.ContainerStatuses, status.EphemeralContainerStatuses} {
		for i := range list {
			defaultResourceList(list[i].AllocatedResources)
			defaultRequirements(list[i].Resources)
		}
	}
}
