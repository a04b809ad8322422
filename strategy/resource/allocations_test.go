package resource

import (
	"testing"

	resourcev1 "k8s.io/api/resource/v1"
	apiresource "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

func allocatedClaim() *resourcev1.ResourceClaim {
	config := resourcev1.DeviceConfiguration{Opaque: &resourcev1.OpaqueDeviceConfiguration{
		Driver: "gpu.example.org", Parameters: runtime.RawExtension{Raw: []byte(`{"clock": "high"}`)},
	}}
	return &resourcev1.ResourceClaim{
		ObjectMeta: metav1.ObjectMeta{Name: "render", Namespace: "film"},
		Spec: resourcev1.ResourceClaimSpec{Devices: resourcev1.DeviceClaim{
			Requests: []resourcev1.DeviceRequest{
				{Name: "gpu", Exactly: &resourcev1.ExactDeviceRequest{
					DeviceClassName: "gpu.example.org",
					Selectors:       []resourcev1.DeviceSelector{{CEL: &resourcev1.CELDeviceSelector{Expression: `device.driver == "gpu.example.org"`}}},
					Tolerations:     []resourcev1.DeviceToleration{{Key: "worn", Effect: resourcev1.DeviceTaintEffectNoSchedule}},
				}},
				{Name: "link", FirstAvailable: []resourcev1.DeviceSubRequest{{Name: "fibre", DeviceClassName: "fibre.example.org"}}},
			},
			Constraints: []resourcev1.DeviceConstraint{{Requests: []string{"gpu", "link/fibre"}, MatchAttribute: new(resourcev1.FullyQualifiedName("example.org/socket"))}},
			Config:      []resourcev1.DeviceClaimConfiguration{{Requests: []string{"gpu"}, DeviceConfiguration: config}},
		}},
		Status: resourcev1.ResourceClaimStatus{
			Allocation: &resourcev1.AllocationResult{Devices: resourcev1.DeviceAllocationResult{
				Results: []resourcev1.DeviceRequestAllocationResult{{Request: "gpu", Driver: "gpu.example.org", Pool: "rack/top", Device: "gpu-0"}},
			}},
			ReservedFor: []resourcev1.ResourceClaimConsumerReference{{Resource: "pods", Name: "render", UID: "u-1"}},
			Devices: []resourcev1.AllocatedDeviceStatus{{
				Driver: "gpu.example.org", Pool: "rack/top", Device: "gpu-0",
				NetworkData: &resourcev1.NetworkDeviceData{IPs: []string{"192.0.2.5/24"}},
			}},
		},
	}
}

func TestValidObjectsAllocateNothing(t *testing.T) {
	claim, pending := allocatedClaim(), allocatedClaim()
	pending.Status = resourcev1.ResourceClaimStatus{}
	ResourceClaim.Default(new(validation.Request).Env(), claim)
	ResourceClaim.Default(new(validation.Request).Env(), pending)
	expectNoAllocations(t, "new claim", ResourceClaim, validation.Request{}, claim, nil)
	expectNoAllocations(t, "claim status", ResourceClaim, validation.Request{Subresource: "status"}, claim, pending)

	expectNoAllocations(t, "new slice", ResourceSlice, validation.Request{}, &resourcev1.ResourceSlice{
		ObjectMeta: metav1.ObjectMeta{Name: "worker"},
		Spec: resourcev1.ResourceSliceSpec{
			Driver: "gpu.example.org", Pool: resourcev1.ResourcePool{Name: "worker", ResourceSliceCount: 1}, NodeName: new("worker"),
			Devices: []resourcev1.Device{{
				Name:       "gpu-0",
				Attributes: map[resourcev1.QualifiedName]resourcev1.DeviceAttribute{"example.org/firmware": {VersionValue: new("1.2.3-rc.1")}},
				Capacity:   map[resourcev1.QualifiedName]resourcev1.DeviceCapacity{"memory": {Value: apiresource.MustParse("16Gi")}},
				Taints:     []resourcev1.DeviceTaint{{Key: "worn", Effect: resourcev1.DeviceTaintEffectNone}},
			}},
		},
	}, nil)
}

func expectNoAllocations[T any](t *testing.T, name string, s *strategy.Strategy[T], req validation.Request, obj, old *T) {
	t.Helper()
	allocations := testing.AllocsPerRun(100, func() {
		if errs := s.Validate(req, obj, old); errs != nil {
			t.Fatalf("%s: %v", name, errs)
		}
	})
	if allocations != 0 {
		t.Errorf("%s: got %v allocations", name, allocations)
	}
}
