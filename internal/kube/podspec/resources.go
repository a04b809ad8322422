package podspec

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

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

// ContainerRequest returns the most of a resource that a pod's containers
// request at any one time, and whether any of them names it.
func ContainerRequest(spec *corev1.PodSpec, name corev1.ResourceName) (resource.Quantity, bool) {
	return peak(spec, name, func(c *corev1.Container) corev1.ResourceList { return c.Resources.Requests })
}

// ContainerLimit is [ContainerRequest] for limits.
func ContainerLimit(spec *corev1.PodSpec, name corev1.ResourceName) (resource.Quantity, bool) {
	return peak(spec, name, func(c *corev1.Container) corev1.ResourceList { return c.Resources.Limits })
}

// peak follows a pod's life: each init container runs beside the sidecars that
// started before it, and the regular containers beside all sidecars.
func peak(spec *corev1.PodSpec, name corev1.ResourceName, list func(*corev1.Container) corev1.ResourceList) (resource.Quantity, bool) {
	var running, sidecars, starting tally
	for i := range spec.Containers {
		running.add(list(&spec.Containers[i]), name)
	}
	for i := range spec.InitContainers {
		var step tally
		container := &spec.InitContainers[i]
		if IsSidecar(container) {
			running.add(list(container), name)
			sidecars.add(list(container), name)
		} else {
			step.add(list(container), name)
		}
		step.join(sidecars)
		starting.raise(step)
	}
	running.raise(starting)
	return running.amount, running.named
}

// A tally is a sum that knows whether anything went into it.
type tally struct {
	amount resource.Quantity
	named  bool
}

func (t *tally) add(list corev1.ResourceList, name corev1.ResourceName) {
	amount, named := list[name]
	t.join(tally{amount, named})
}

func (t *tally) join(other tally) {
	switch {
	case !other.named:
	case t.named:
		t.amount.Add(other.amount)
	default:
		*t = tally{other.amount.DeepCopy(), true}
	}
}

func (t *tally) raise(other tally) {
	if other.named && (!t.named || other.amount.Cmp(t.amount) > 0) {
		*t = other
	}
}
