package workload

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

func appArmorKey(container *corev1.Container) string {
	return corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix + container.Name
}

func podAppArmor(spec *corev1.PodSpec) *corev1.AppArmorProfile {
	if spec.SecurityContext == nil {
		return nil
	}
	return spec.SecurityContext.AppArmorProfile
}

func warnAppArmorAnnotation(c Cursor, key string) {
	c.Key(key).Warn("pod.appArmorAnnotation", "is deprecated; use the container's securityContext.appArmorProfile")
}

// SyncAppArmor turns a new Pod's AppArmor annotations into fields. Before 1.34
// it also turns the fields into annotations, for the sake of older nodes.
func SyncAppArmor(c Cursor, pod *corev1.Pod) {
	annotate := c.Before(featuregates.V1_34)
	if podspec.RunsOnWindows(&pod.Spec) || !annotate && !hasAppArmorAnnotation(pod) {
		return
	}
	ofPod := podAppArmor(&pod.Spec)
	for container := range podspec.AllContainers(&pod.Spec) {
		var own *corev1.AppArmorProfile
		if container.SecurityContext != nil {
			own = container.SecurityContext.AppArmorProfile
		}
		key := appArmorKey(container)
		value, annotated := pod.Annotations[key]
		if !annotated {
			if value = podspec.AppArmorAnnotation(cmp.Or(own, ofPod)); annotate && value != "" {
				metav1.SetMetaDataAnnotation(&pod.ObjectMeta, key, value)
			}
		} else if profile := annotatedAppArmor(value); own == nil && profile != nil && !Equal(profile, ofPod) {
			defaults.Pointer(&container.SecurityContext, corev1.SecurityContext{})
			container.SecurityContext.AppArmorProfile = profile
			warnAppArmorAnnotation(c.Field("metadata").Field("annotations"), key)
		}
	}
}

func hasAppArmorAnnotation(pod *corev1.Pod) bool {
	for key := range pod.Annotations {
		if strings.HasPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix) {
			return true
		}
	}
	return false
}

// annotatedAppArmor returns the profile that an annotation names, or nil if that would be no valid field.
func annotatedAppArmor(value string) *corev1.AppArmorProfile {
	switch name, local := strings.CutPrefix(value, corev1.DeprecatedAppArmorBetaProfileNamePrefix); {
	case value == corev1.DeprecatedAppArmorBetaProfileNameUnconfined:
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeUnconfined}
	case value == corev1.DeprecatedAppArmorBetaProfileRuntimeDefault:
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeRuntimeDefault}
	case local && name != "" && name == strings.TrimSpace(name) && len(name) <= podspec.MaxAppArmorProfileName:
		return &corev1.AppArmorProfile{Type: corev1.AppArmorProfileTypeLocalhost, LocalhostProfile: &name}
	}
	return nil
}
