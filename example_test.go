package kubevet_test

import (
	"errors"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
)

func Example() {
	cluster, err := kubevet.New(kubevet.Config{Release: "1.34"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := cluster.Create(&corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	stored := result.Object.(*corev1.Service)
	fmt.Println(stored.Namespace, stored.Spec.Type, stored.Spec.Ports[0].Protocol, stored.Spec.IPFamilies)
	// Output: default ClusterIP TCP [IPv4]
}

func ExampleError() {
	cluster, _ := kubevet.New(kubevet.Config{})
	_, err := cluster.Create(&corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80, NodePort: 30080}}},
	})
	fmt.Println(apierrors.IsInvalid(err))
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		for _, cause := range refusal.Errors {
			fmt.Printf("%v [%s]\n", cause, cause.Origin)
		}
	}
	// Output:
	// true
	// spec.ports[0].nodePort: Forbidden: a ClusterIP Service has no node ports; use type NodePort [service.nodePortType]
}

func ExampleCluster_UpdateStatus() {
	old := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}},
	}
	service := old.DeepCopy()
	service.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: "lb.example.com"}}

	for _, allow := range []bool{false, true} {
		cluster, _ := kubevet.New(kubevet.Config{Release: "1.31", FeatureGates: map[string]bool{"AllowServiceLBStatusOnNonLB": allow}})
		_, err := cluster.UpdateStatus(service, old)
		fmt.Println("accepted:", err == nil)
	}
	// Output:
	// accepted: false
	// accepted: true
}

// A field whose gate is off is dropped, and the result says so.
func ExampleDrop() {
	slice := &resourcev1.ResourceSlice{
		ObjectMeta: metav1.ObjectMeta{Name: "gpus"},
		Spec: resourcev1.ResourceSliceSpec{
			Driver: "gpu.example.com", NodeName: new("worker"),
			Pool: resourcev1.ResourcePool{Name: "worker", ResourceSliceCount: 1},
			Devices: []resourcev1.Device{{
				Name:   "gpu-0",
				Taints: []resourcev1.DeviceTaint{{Key: "example.com/hot", Effect: resourcev1.DeviceTaintEffectNoSchedule}},
			}},
		},
	}
	cluster, _ := kubevet.New(kubevet.Config{Release: "1.34"})
	result, err := cluster.Create(slice)
	fmt.Println(result.Dropped, err)
	// Output: [{spec.devices[0].taints DRADeviceTaints}] <nil>
}
