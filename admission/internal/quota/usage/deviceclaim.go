package usage

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

type deviceClaim struct {
	object
	// extended says that devices also count as the extended resources that their classes provide.
	extended bool
	amounts  map[corev1.ResourceName]int64
}

func ofDeviceClaim(env defaults.Env, one object, claim *resourcev1.ResourceClaim, cluster Cluster) (Usage, error) {
	d := &deviceClaim{one, env.Since(featuregates.V1_35) && env.Enabled(featuregates.DRAExtendedResource), map[corev1.ResourceName]int64{}}
	for class, n := range devices(claim) {
		d.amounts[corev1.ResourceName(class+corev1.ResourceClaimsPerClass)] = n
		if !d.extended {
			continue
		}
		d.amounts[corev1.ResourceName(corev1.ResourceImplicitExtendedClaimsPerClass+class)] = n
		stored, err := cluster.DeviceClass(class)
		if err != nil {
			return nil, err
		}
		if stored != nil && stored.Spec.ExtendedResourceName != nil {
			d.amounts[corev1.ResourceName(corev1.DefaultResourceRequestsPrefix+*stored.Spec.ExtendedResourceName)] += n
		}
	}
	return d, nil
}

// devices returns the most devices of each class that a claim can be given.
func devices(claim *resourcev1.ResourceClaim) map[string]int64 {
	most := func(mode resourcev1.DeviceAllocationMode, count int64) int64 {
		if mode == resourcev1.DeviceAllocationModeAll {
			return resourcev1.AllocationResultsMaxSize
		}
		return count
	}
	total := map[string]int64{}
	for _, request := range claim.Spec.Devices.Requests {
		worst := map[string]int64{}
		if exact := request.Exactly; exact != nil {
			worst[exact.DeviceClassName] = most(exact.AllocationMode, exact.Count)
		}
		for _, choice := range request.FirstAvailable {
			worst[choice.DeviceClassName] = max(worst[choice.DeviceClassName], most(choice.AllocationMode, choice.Count))
		}
		for class, n := range worst {
			total[class] += n
		}
	}
	return total
}

func (d *deviceClaim) Tracks(name corev1.ResourceName) bool {
	return d.object.Tracks(name) || strings.HasSuffix(string(name), corev1.ResourceClaimsPerClass) ||
		d.extended && strings.HasPrefix(string(name), corev1.DefaultResourceRequestsPrefix) && strings.Contains(string(name), "/")
}

func (d *deviceClaim) Amount(name corev1.ResourceName) resource.Quantity {
	if n, ok := d.amounts[name]; ok {
		return count(n)
	}
	return d.object.Amount(name)
}

func (d *deviceClaim) Field(name corev1.ResourceName) string {
	if d.object.Tracks(name) {
		return ""
	}
	return "spec.devices.requests"
}
