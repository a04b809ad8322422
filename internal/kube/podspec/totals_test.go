package podspec

import (
	"fmt"
	"math/rand/v2"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
)

// Twenty resources are enough to reach both ways of finding a total.
func TestTotalsAgreeWithComponentHelpers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	name := func(i int) corev1.ResourceName { return corev1.ResourceName(fmt.Sprint("example.com/r", i)) }
	for range 200 {
		var pod corev1.Pod
		for range 6 {
			container := corev1.Container{Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{}}}
			for range 8 {
				container.Resources.Requests[name(random.IntN(20))] = *resource.NewQuantity(random.Int64N(9), resource.DecimalSI)
			}
			switch random.IntN(3) {
			case 0:
				pod.Spec.Containers = append(pod.Spec.Containers, container)
			case 1:
				container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
				fallthrough
			default:
				pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
			}
		}
		all, totals := resourcehelper.PodRequests(&pod, resourcehelper.PodResourcesOptions{}), Requests(&pod.Spec)
		for i := range 20 {
			want, wantNamed := all[name(i)]
			if got, named := totals.Of(name(i)); named != wantNamed || got.Cmp(want) != 0 {
				t.Fatalf("%s: got %s, want %s, in %v", name(i), &got, &want, pod.Spec)
			}
		}
	}
}
