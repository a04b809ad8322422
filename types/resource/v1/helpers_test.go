package v1_test

import (
	"fmt"
	"strings"
	"testing"

	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/resource/v1"
)

func pod(uid string) v1.ResourceClaimConsumerReference {
	return v1.ResourceClaimConsumerReference{Resource: "pods", Name: "trainer", UID: types.UID(uid)}
}

func allocated(consumers int) *v1.ResourceClaim {
	claim := &v1.ResourceClaim{Status: resourcev1.ResourceClaimStatus{Allocation: &resourcev1.AllocationResult{}}}
	for i := range consumers {
		claim.Status.ReservedFor = append(claim.Status.ReservedFor, pod(fmt.Sprint(i)))
	}
	return claim
}

func TestReserveRefusals(t *testing.T) {
	deleted := allocated(1)
	deleted.DeletionTimestamp = new(metav1.Now())
	for want, claim := range map[string]*v1.ResourceClaim{"allocation": {}, "deleted": deleted, "no more": allocated(256)} {
		if changed, err := v1.Reserve(claim, pod("new")); changed || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Reserve: got %v, %v; want an error about %q", changed, err, want)
		}
		if _, err := v1.ReservePatch(claim, pod("new")); err == nil {
			t.Errorf("ReservePatch: no error about %q", want)
		}
		if changed, err := v1.Reserve(claim, pod("0")); want != "allocation" && (changed || err != nil) {
			t.Errorf("%s: a consumer that is there got %v, %v", want, changed, err)
		}
	}
	if _, err := v1.Reserve(allocated(0), pod("")); err == nil {
		t.Error("a consumer without a uid passed")
	}
}

func TestReleaseGoesByUID(t *testing.T) {
	claim := allocated(3)
	shared := claim.Status.ReservedFor
	if !v1.Release(claim, "1") || v1.Release(claim, "1") || !v1.IsReservedFor(claim, "0") || !v1.IsReservedFor(claim, "2") {
		t.Errorf("left %v", claim.Status.ReservedFor)
	}
	if shared[1].UID != "1" {
		t.Error("a list that a shallow copy shares was changed")
	}
}

func TestToleratesTaints(t *testing.T) {
	on, _ := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
	off, _ := featuregates.New(featuregates.V1_34, nil)
	hot := v1.DeviceTaint{Key: "hot", Value: "very", Effect: "NoSchedule"}
	for name, c := range map[string]struct {
		tolerations []v1.DeviceToleration
		taints      []v1.DeviceTaint
		want        bool
	}{
		"no taints":      {want: true},
		"no tolerations": {nil, []v1.DeviceTaint{hot}, false},
		"same value":     {[]v1.DeviceToleration{{Key: "hot", Value: "very"}}, []v1.DeviceTaint{hot}, true},
		"other value":    {[]v1.DeviceToleration{{Key: "hot", Value: "a bit"}}, []v1.DeviceTaint{hot}, false},
		"other effect":   {[]v1.DeviceToleration{{Operator: "Exists", Effect: "NoExecute"}}, []v1.DeviceTaint{hot}, false},
		"one of two":     {[]v1.DeviceToleration{{Key: "hot", Operator: "Exists"}}, []v1.DeviceTaint{hot, {Key: "old", Effect: "NoExecute"}}, false},
		"harmless":       {nil, []v1.DeviceTaint{{Key: "a", Effect: "None"}, {Key: "b", Effect: "OfALaterRelease"}}, true},
	} {
		if got := v1.ToleratesTaints(on, c.tolerations, c.taints); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
		if !v1.ToleratesTaints(off, c.tolerations, c.taints) {
			t.Errorf("%s: a taint counts with the gate off", name)
		}
	}
}

func ExampleReserve() {
	claim := &v1.ResourceClaim{ObjectMeta: metav1.ObjectMeta{Name: "gpu", UID: "c1"}}
	claim.Status.Allocation = &resourcev1.AllocationResult{}
	pod := v1.ResourceClaimConsumerReference{Resource: "pods", Name: "trainer", UID: "p1"}

	patch, _ := v1.ReservePatch(claim, pod)
	fmt.Println(string(patch))
	fmt.Println(v1.Reserve(claim, pod))
	fmt.Println(v1.Reserve(claim, pod))
	fmt.Println(v1.Release(claim, pod.UID), v1.IsReservedFor(claim, pod.UID))
	// Output:
	// {"metadata":{"uid":"c1"},"status":{"reservedFor":[{"resource":"pods","name":"trainer","uid":"p1"}]}}
	// true <nil>
	// false <nil>
	// true false
}

func ExampleToleratesTaints() {
	gates, _ := featuregates.New(featuregates.V1_34, map[string]bool{"DRADeviceTaints": true})
	taints := []v1.DeviceTaint{{Key: "example.com/hot", Effect: resourcev1.DeviceTaintEffectNoSchedule}}
	tolerations := []v1.DeviceToleration{{Key: "example.com/hot", Operator: resourcev1.DeviceTolerationOpExists}}
	fmt.Println(v1.ToleratesTaints(gates, nil, taints), v1.ToleratesTaints(gates, tolerations, taints))
	// Output: false true
}
