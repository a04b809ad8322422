// Package podspec answers the questions about a pod that its defaults, its rules
// and its strategy all ask.
package podspec

import (
	"iter"
	"strconv"

	corev1 "k8s.io/api/core/v1"
)

// AllContainers yields a pod's init containers, then its regular and its ephemeral ones.
func AllContainers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for i := range len(spec.InitContainers) + len(spec.Containers) + len(spec.EphemeralContainers) {
			if !yield(ContainerAt(spec, i)) {
				return
			}
		}
	}
}

// ContainerPath returns the path in the spec of [ContainerAt], such as "initContainers[1]".
func ContainerPath(spec *corev1.PodSpec, i int) string {
	list := "initContainers"
	if i >= len(spec.InitContainers) {
		if list, i = "containers", i-len(spec.InitContainers); i >= len(spec.Containers) {
			list, i = "ephemeralContainers", i-len(spec.Containers)
		}
	}
	return list + "[" + strconv.Itoa(i) + "]"
}

// ContainerAt returns the container at an index, in the order of [AllContainers].
func ContainerAt(spec *corev1.PodSpec, i int) *corev1.Container {
	if i < len(spec.InitContainers) {
		return &spec.InitContainers[i]
	}
	if i -= len(spec.InitContainers); i < len(spec.Containers) {
		return &spec.Containers[i]
	}
	return (*corev1.Container)(&spec.EphemeralContainers[i-len(spec.Containers)].EphemeralContainerCommon)
}

// IsSidecar reports whether an init container keeps running beside the regular ones.
func IsSidecar(container *corev1.Container) bool {
	return container.RestartPolicy != nil && *container.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

// RunsOnWindows reports whether a pod says that it is for Windows.
func RunsOnWindows(spec *corev1.PodSpec) bool {
	return spec.OS != nil && spec.OS.Name == corev1.Windows
}
