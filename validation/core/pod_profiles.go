package core

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

// profileAnnotationsAgree checks that a seccomp or AppArmor profile which is given
// both as a field and as a deprecated annotation is the same. The cursor is at the spec.
func profileAnnotationsAgree(c Cursor, annotations map[string]string, spec *corev1.PodSpec) {
	if len(annotations) == 0 {
		return
	}
	var podAppArmor *corev1.AppArmorProfile
	if security := spec.SecurityContext; security != nil {
		podAppArmor = security.AppArmorProfile
		if value, found := annotations[corev1.SeccompPodAnnotationKey]; found {
			seccompAgrees(c, security.SeccompProfile, value)
		}
	}
	podwalk.Containers(c, spec, func(c Cursor, container *corev1.Container) {
		appArmor := podAppArmor
		if security := container.SecurityContext; security != nil {
			appArmor = cmp.Or(security.AppArmorProfile, podAppArmor)
			if value, found := containerAnnotation(annotations, corev1.SeccompContainerAnnotationKeyPrefix, container); found {
				seccompAgrees(c, security.SeccompProfile, value)
			}
		}
		if appArmor == nil || podspec.RunsOnWindows(spec) {
			return
		}
		if value, found := containerAnnotation(annotations, appArmorAnnotationPrefix, container); found {
			profileAgrees(c.Field("securityContext").Field("appArmorProfile"), string(appArmor.Type), appArmor.LocalhostProfile, value)
		}
	})
}

// containerAnnotation looks up prefix + the container's name, without building the key on the heap.
func containerAnnotation(annotations map[string]string, prefix string, container *corev1.Container) (string, bool) {
	var room [128]byte
	value, found := annotations[string(append(append(room[:0], prefix...), container.Name...))]
	return value, found
}

func seccompAgrees(c Cursor, profile *corev1.SeccompProfile, annotation string) {
	if annotation == corev1.DeprecatedSeccompProfileDockerDefault {
		annotation = corev1.SeccompProfileRuntimeDefault
	}
	if profile != nil {
		profileAgrees(c.Field("securityContext").Field("seccompProfile"), string(profile.Type), profile.LocalhostProfile, annotation)
	}
}

// profileAgrees serves seccomp and AppArmor, which spell their types and annotations alike.
func profileAgrees(c Cursor, profileType string, localName *string, annotation string) {
	name, local := strings.CutPrefix(annotation, localProfilePrefix)
	var differs string
	switch corev1.SeccompProfileType(profileType) {
	case corev1.SeccompProfileTypeUnconfined:
		if annotation != corev1.SeccompProfileNameUnconfined {
			differs = "type"
		}
	case corev1.SeccompProfileTypeRuntimeDefault:
		if annotation != corev1.SeccompProfileRuntimeDefault {
			differs = "type"
		}
	case corev1.SeccompProfileTypeLocalhost:
		if !local {
			differs = "type"
		} else if localName == nil || *localName != name {
			differs = "localhostProfile"
		}
	}
	if differs != "" {
		c.Field(differs).Forbidden("pod.profileTwice", "an annotation asks for %q; remove it, or make them agree", annotation)
	}
}
