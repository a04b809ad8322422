package kubevet_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet"
)

func TestWouldChange(t *testing.T) {
	now := time.Unix(1e9, 0)
	cluster, err := kubevet.New(kubevet.Config{Clock: func() time.Time { now = now.Add(time.Minute); return now }})
	if err != nil {
		t.Fatal(err)
	}
	expect := func(name string, want bool) func(bool, error) {
		return func(got bool, err error) {
			t.Helper()
			if got != want || err != nil {
				t.Errorf("%s: got %v, %v", name, got, err)
			}
		}
	}
	mine := kubevet.FieldManager("operator")
	ports := []corev1.ServicePort{{Port: 80, TargetPort: intstr.FromInt32(8080)}}
	desired := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: corev1.ServiceSpec{Ports: ports}}
	applied, err := cluster.Apply(desired, nil, mine)
	if err != nil {
		t.Fatal(err)
	}
	stored := applied.Object.(*corev1.Service)
	stored.Spec.ClusterIP, stored.Spec.ClusterIPs, stored.ResourceVersion = "10.96.0.9", []string{"10.96.0.9"}, "7"
	expect("nothing stored", true)(cluster.WouldChange(desired, nil))
	expect("the same update", false)(cluster.WouldChange(desired, stored))
	expect("the same apply", false)(cluster.WouldChange(desired, stored, mine))
	expect("a new owner", true)(cluster.WouldChange(desired, stored, kubevet.FieldManager("other")))
	stored.Labels = map[string]string{"added": "by-another"}
	expect("an update removes a label", true)(cluster.WouldChange(desired, stored))
	expect("an apply leaves it", false)(cluster.WouldChange(desired, stored, mine))
	desired.Spec.Ports[0].Port = 0
	if _, err := cluster.WouldChange(desired, stored); !apierrors.IsInvalid(err) {
		t.Errorf("an invalid object: got %v", err)
	}

	slice := &resourcev1.ResourceSlice{ObjectMeta: metav1.ObjectMeta{Name: "gpus"}, Spec: resourcev1.ResourceSliceSpec{
		Driver: "gpu.example.com", NodeName: new("node"), Pool: resourcev1.ResourcePool{Name: "node", ResourceSliceCount: 1},
		Devices: []resourcev1.Device{{Name: "gpu", Taints: []resourcev1.DeviceTaint{{Key: "hot", Effect: "NoSchedule"}}}},
	}}
	created, err := cluster.Create(slice)
	if err != nil {
		t.Fatal(err)
	}
	taint := &slice.Spec.Devices[0].Taints[0]
	expect("a time that the server set", false)(cluster.WouldChange(slice, created.Object))
	taint.TimeAdded = new(metav1.NewTime(created.Object.(*resourcev1.ResourceSlice).Spec.Devices[0].Taints[0].TimeAdded.Add(time.Second / 2)))
	expect("a time that it rounded", false)(cluster.WouldChange(slice, created.Object))
	taint.TimeAdded = new(metav1.Unix(5, 0))
	expect("another time", true)(cluster.WouldChange(slice, created.Object))
}

func ExampleCluster_WouldChange() {
	cluster, _ := kubevet.New(kubevet.Config{})
	desired := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	}
	stored, _ := cluster.Create(desired) // gains a type, a protocol, a target port and more

	fmt.Println(cluster.WouldChange(desired, stored.Object))
	desired.Spec.Ports[0].Port = 8080
	fmt.Println(cluster.WouldChange(desired, stored.Object))
	// Output:
	// false <nil>
	// true <nil>
}
