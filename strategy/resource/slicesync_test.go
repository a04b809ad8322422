package resource_test

import (
	"fmt"
	"testing"
	"time"

	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy/resource"
)

var tainted = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func gpuSlice(taints ...resourcev1.DeviceTaint) *resourcev1.ResourceSlice {
	return &resourcev1.ResourceSlice{Spec: resourcev1.ResourceSliceSpec{Devices: []resourcev1.Device{{Name: "gpu", Taints: taints}}}}
}

func hotSince(after time.Duration) resourcev1.DeviceTaint {
	return resourcev1.DeviceTaint{Key: "hot", Effect: "NoSchedule", TimeAdded: new(metav1.NewTime(tainted.Add(after)))}
}

func TestSliceUpToDate(t *testing.T) {
	on, _ := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
	off, _ := featuregates.New(featuregates.V1_34, nil)
	hot := resourcev1.DeviceTaint{Key: "hot", Effect: "NoSchedule"}
	for name, c := range map[string]struct {
		gates           featuregates.Set
		desired, stored *resourcev1.ResourceSlice
		want            bool
	}{
		"time set by the server": {on, gpuSlice(hot), gpuSlice(hotSince(0)), true},
		"rounded time":           {on, gpuSlice(hotSince(900 * time.Millisecond)), gpuSlice(hotSince(0)), true},
		"another time":           {on, gpuSlice(hotSince(time.Second)), gpuSlice(hotSince(0)), false},
		"taints that are alike":  {on, gpuSlice(hot, hot), gpuSlice(hotSince(0), hotSince(time.Hour)), true},
		"another effect":         {on, gpuSlice(resourcev1.DeviceTaint{Key: "hot", Effect: "NoExecute"}), gpuSlice(hotSince(0)), false},
		"a new taint":            {on, gpuSlice(hot), gpuSlice(), false},
		"a taint that is gone":   {on, gpuSlice(), gpuSlice(hotSince(0)), false},
		"dropped":                {off, gpuSlice(hot), gpuSlice(), true},
		"kept, as it is in use":  {off, gpuSlice(hot, hot), gpuSlice(hotSince(0)), false},
		"nothing stored":         {on, gpuSlice(), nil, false},
	} {
		before := c.desired.String() + c.stored.String()
		if got := resource.SliceUpToDate(c.gates, c.desired, c.stored); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
		if c.desired.String()+c.stored.String() != before {
			t.Errorf("%s: an argument was changed", name)
		}
	}
}

func ExampleSliceUpdate() {
	gates, _ := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
	stored := gpuSlice(hotSince(0))
	desired := gpuSlice(resourcev1.DeviceTaint{Key: "hot", Effect: "NoSchedule"})
	fmt.Println(resource.SliceUpToDate(gates, desired, stored))

	desired.Spec.Pool.Generation++
	fmt.Println(resource.SliceUpToDate(gates, desired, stored))
	fmt.Println(resource.SliceUpdate(desired, stored).Spec.Devices[0].Taints[0].TimeAdded)
	// Output:
	// true
	// false
	// 2026-01-01 12:00:00 +0000 UTC
}

func TestSliceUpdateOfNothingIsACopy(t *testing.T) {
	desired := gpuSlice(hotSince(0))
	if got := resource.SliceUpdate(desired, nil); got == desired || got.String() != desired.String() {
		t.Errorf("got %v", got)
	}
}
