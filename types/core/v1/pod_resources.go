package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// IsPodLevelResource reports whether a resource can be set for a pod as a whole.
func IsPodLevelResource(release featuregates.Release, name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || IsHugePages(name) && release >= featuregates.V1_33
}

// HasPodResources reports whether a pod has a request or a limit as a whole.
func HasPodResources(spec *PodSpec) bool {
	return spec.Resources != nil && len(spec.Resources.Limits)+len(spec.Resources.Requests) > 0
}

// ContainerRequest returns the most of a resource that a pod's containers
// request at any one time, and whether any of them names it.
func ContainerRequest(spec *PodSpec, name corev1.ResourceName) (resource.Quantity, bool) {
	return peak(spec, name, func(c *Container) corev1.ResourceList { return c.Resources.Requests })
}

// ContainerLimit is [ContainerRequest] for limits.
func ContainerLimit(spec *PodSpec, name corev1.ResourceName) (resource.Quantity, bool) {
	return peak(spec, name, func(c *Container) corev1.ResourceList { return c.Resources.Limits })
}

// peak follows a pod's life: each init container runs beside the sidecars that
// started before it, and the regular containers beside all sidecars.
func peak(spec *PodSpec, name corev1.ResourceName, list func(*Container) corev1.ResourceList) (resource.Quantity, bool) {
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

// DefaultPodResources completes the resources of a pod as a whole from those of
// its containers. [DefaultPod] does so, unless the gate
// PodLevelResourcesFixDefaulting leaves it to the creation of the Pod.
func DefaultPodResources(env defaults.Env, spec *PodSpec) {
	own := spec.Resources
	if !HasPodResources(spec) {
		return
	}
	fixed := env.Enabled(featuregates.PodLevelResourcesFixDefaulting)
	if env.Since(featuregates.V1_33) {
		defaultHugePageLimits(spec, env.Before(featuregates.V1_34))
	}
	if len(own.Limits) == 0 && !fixed {
		return
	}
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if request, named := ContainerRequest(spec, name); named {
			defaultAmount(&own.Requests, name, request)
		}
	}
	for name, limit := range own.Limits {
		if IsPodLevelResource(env.Gates.Release(), name) {
			defaultAmount(&own.Requests, name, limit)
		}
	}
	if fixed {
		for name := range own.Requests {
			if IsPodLevelResource(env.Gates.Release(), name) {
				defaultPodLimit(spec, name)
			}
		}
	}
}

// defaultPodLimit limits the pod in a resource in which every container is limited.
func defaultPodLimit(spec *PodSpec, name corev1.ResourceName) {
	for i := range len(spec.InitContainers) + len(spec.Containers) {
		if _, limited := containerAt(spec, i).Resources.Limits[name]; !limited {
			return
		}
	}
	if limit, named := ContainerLimit(spec, name); named {
		defaultAmount(&spec.Resources.Limits, name, atLeast(limit, spec.Resources.Requests[name]))
	}
}

func atLeast(amount, least resource.Quantity) resource.Quantity {
	if amount.Cmp(least) < 0 {
		return least
	}
	return amount
}

func defaultHugePageLimits(spec *PodSpec, evenIfRequested bool) {
	own := spec.Resources
	for i := range len(spec.InitContainers) + len(spec.Containers) {
		for name := range containerAt(spec, i).Resources.Limits {
			_, requested := own.Requests[name]
			_, limited := own.Limits[name]
			if IsHugePages(name) && !limited && (evenIfRequested || !requested) {
				limit, _ := ContainerLimit(spec, name)
				defaultAmount(&own.Limits, name, limit)
			}
		}
	}
}

func defaultAmount(list *corev1.ResourceList, name corev1.ResourceName, amount resource.Quantity) {
	if _, set := (*list)[name]; set {
		return
	}
	if *list == nil {
		*list = corev1.ResourceList{}
	}
	(*list)[name] = amount.DeepCopy()
}

func defaultRequirements(r *corev1.ResourceRequirements) {
	if r != nil {
		defaultResourceList(r.Limits)
		defaultResourceList(r.Requests)
	}
}
