package podspec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/featuregates"
)

// QOSClass returns the quality of service that a pod's cpu and memory earn it.
func QOSClass(gates featuregates.Set, spec *corev1.PodSpec) corev1.PodQOSClass {
	q := qos{negatives: gates.Release() >= featuregates.V1_37}
	if own := spec.Resources; own != nil && gates.Enabled(featuregates.PodLevelResources) &&
		(HasPodResources(spec) || !gates.Enabled(featuregates.PodLevelResourcesFixKubeletQOSClass)) {
		q.add(own)
	} else {
		for i := range len(spec.InitContainers) + len(spec.Containers) {
			q.add(&ContainerAt(spec, i).Resources)
		}
	}
	switch {
	case !q.asks:
		return corev1.PodQOSBestEffort
	case !q.unlimited && q.headroom[0].IsZero() && q.headroom[1].IsZero():
		return corev1.PodQOSGuaranteed
	}
	return corev1.PodQOSBurstable
}

// qos sums up what decides the class. An amount of zero counts as none.
type qos struct {
	negatives       bool // count too. They are refused, but a resize compares classes all the same
	asks, unlimited bool
	headroom        [2]resource.Quantity // limits less requests, of cpu and of memory
}

func (q *qos) counts(amount *resource.Quantity) bool {
	return amount.Sign() > 0 || q.negatives && amount.Sign() < 0
}

func (q *qos) add(r *corev1.ResourceRequirements) {
	for i, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		if limit := r.Limits[name]; q.counts(&limit) {
			q.asks = true
			q.headroom[i].Add(limit)
		} else {
			q.unlimited = true
		}
		if request := r.Requests[name]; q.counts(&request) {
			q.asks = true
			q.headroom[i].Sub(request)
		}
	}
}
