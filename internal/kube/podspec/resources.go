package podspec

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
)

// IsHugePages reports whether a resource is huge pages of some size, such as "hugepages-2Mi".
func IsHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// IsNativeResource reports whether a resource is one of Kubernetes' own: it has
// no domain, or one that ends in kubernetes.io.
func IsNativeResource(name corev1.ResourceName) bool {
	return !strings.Contains(string(name), "/") || strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

// IsPodLevelResource reports whether a resource can be set for a pod as a whole.
func IsPodLevelResource(release featuregates.Release, name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || IsHugePages(name) && release >= featuregates.V1_33
}

// HasPodResources reports whether a pod has a request or a limit as a whole.
func HasPodResources(spec *corev1.PodSpec) bool {
	return spec.Resources != nil && len(spec.Resources.Limits)+len(spec.Resources.Requests) > 0
}
