package core

import (
	"encoding/json"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

const (
	appArmorAnnotationPrefix = corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix
	localProfilePrefix       = "localhost/" // for seccomp and AppArmor alike
)

// podAnnotations checks the annotations that mean something on a pod. The cursor is at them.
func podAnnotations(c Cursor, annotations map[string]string, spec *corev1.PodSpec) {
	var names *Seen[string]
	for key, value := range annotations {
		switch {
		case key == corev1.MirrorPodAnnotationKey && spec.NodeName == "":
			c.Key(key).Invalid("pod.mirrorNeedsNode", value, "a mirror pod stands for a pod on a node; set nodeName")
		case key == corev1.TolerationsAnnotationKey && value != "":
			annotatedTolerations(c.Field(key), value)
		case key == corev1.PodDeletionCost && c.Enabled(featuregates.PodDeletionCost):
			Is(c.Key(key).Waive("pod.deletionCost"), value, deletionCost)
		case key == corev1.SeccompPodAnnotationKey, strings.HasPrefix(key, corev1.SeccompContainerAnnotationKeyPrefix):
			seccompAnnotation(c.Field(key), value)
		case strings.HasPrefix(key, appArmorAnnotationPrefix):
			if names == nil {
				names = containerNames(spec, new(Seen[string]))
			}
			appArmorAnnotation(c.Key(key), key[len(appArmorAnnotationPrefix):], value, names)
		}
	}
}

func containerNames(spec *corev1.PodSpec, names *Seen[string]) *Seen[string] {
	for container := range podspec.AllContainers(spec) {
		names.Add(container.Name)
	}
	return names
}

func annotatedTolerations(c Cursor, value string) {
	var tolerations []corev1.Toleration
	if err := json.Unmarshal([]byte(value), &tolerations); err != nil {
		c.Parent().Invalid("pod.tolerationsAnnotation", corev1.TolerationsAnnotationKey, "has to hold a list of tolerations in JSON: %v", err)
		return
	}
	podTolerations(c, tolerations)
}

var deletionCost = &Format{
	Rule: "format.deletionCost",
	Want: "a whole number of at most 32 bits, with no '+' or zero in front",
	Valid: func(s string) bool {
		_, err := strconv.ParseInt(s, 10, 32)
		return err == nil && s[0] != '+' && (s[0] != '0' || s == "0")
	},
}

func seccompAnnotation(c Cursor, value string) {
	switch path, local := strings.CutPrefix(value, localProfilePrefix); {
	case local:
		relativePath(c, path)
	case value != corev1.SeccompProfileRuntimeDefault && value != corev1.DeprecatedSeccompProfileDockerDefault && value != corev1.SeccompProfileNameUnconfined:
		c.Invalid("pod.profileAnnotation", value, `use "runtime/default", "unconfined" or "localhost/<path>"`)
	}
}

func appArmorAnnotation(c Cursor, container, value string, names *Seen[string]) {
	if !names.Has(container) {
		c.Invalid("pod.profileContainer", container, "the pod has no container of this name")
	}
	if value != "" && value != corev1.DeprecatedAppArmorBetaProfileRuntimeDefault &&
		value != corev1.DeprecatedAppArmorBetaProfileNameUnconfined && !strings.HasPrefix(value, localProfilePrefix) {
		c.Invalid("pod.profileAnnotation", value, `use "runtime/default", "unconfined" or "localhost/<name>"`)
	}
}

// podAnnotationsTransition checks the annotations that a running pod has acted on. The cursor is at them.
func podAnnotationsTransition(c Cursor, pod, old *corev1.Pod) {
	fixed := func(key string) bool {
		return key == corev1.MirrorPodAnnotationKey || strings.HasPrefix(key, appArmorAnnotationPrefix)
	}
	for key, before := range old.Annotations {
		if !fixed(key) {
			continue
		}
		if value, kept := pod.Annotations[key]; !kept || value != before {
			c.Key(key).Forbidden("pod.fixedAnnotation", "cannot be changed or removed once the pod exists")
		}
	}
	for key := range pod.Annotations {
		if !fixed(key) {
			continue
		}
		if _, had := old.Annotations[key]; !had {
			c.Key(key).Forbidden("pod.fixedAnnotation", "cannot be added once the pod exists")
		}
	}
}
