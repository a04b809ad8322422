package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/types/defaults"
)

// DefaultPodResources completes the resources of a pod as a whole from those of
// its containers. [DefaultPod] does so, unless the gate
// PodLevelResourcesFixDefaulting leaves it to the creation of the Pod.
func DefaultPodResources(env defaults.Env, spec *PodSpec) {
	own := spec.Resources
	if !podspec.HasPodResources(spec) {
		return
	}
	fixed := env.Enabled(featuregates.PodLevelResourcesFixDefaulting)
	if env.Since(featuregates.V1_33) {
		defaultHugePageLimits(spec, env.Before(featuregates.V1_34))
	}
	if len(own.Limits) == 0 && !fixed {
		return
	}
	requests := podspec.Requests(spec)
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if request, named := requests.Of(name); named {
			defaultAmount(&own.Requests, name, request)
		}
	}
	for name, limit := range own.Limits {
		if podspec.IsPodLevelResource(env.Gates.Release(), name) {
			defaultAmount(&own.Requests, name, limit)
		}
	}
	if fixed {
		for name := range own.Requests {
			if podspec.IsPodLevelResource(env.Gates.Release(), name) {
				defaultPodLimit(spec, name)
			}
		}
	}
}

// defaultPodLimit limits the pod in a resource in which every container is limited.
func defaultPodLimit(spec *PodSpec, name corev1.ResourceName) {
	for i := range len(spec.InitContainers) + len(spec.Containers) {
		if _, limited := podspec.ContainerAt(spec, i).Resources.Limits[name]; !limited {
			return
		}
	}
	limits := podspec.Limits(spec)
	if limit, named := limits.Of(name); named {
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
	own, limits := spec.Resources, podspec.Limits(spec)
	for i := range len(spec.InitContainers) + len(spec.Containers) {
		for name := range podspec.ContainerAt(spec, i).Resources.Limits {
			_, requested := own.Requests[name]
			_, limited := own.Limits[name]
			if podspec.IsHugePages(name) && !limited && (evenIfRequested || !requested) {
				limit, _ := limits.Of(name)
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
