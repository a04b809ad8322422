package kubevet_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
)

// BenchmarkLongList is a create in which validation.Seen outgrows its array.
func BenchmarkLongList(b *testing.B) {
	cluster, service := must(kubevet.New(kubevet.Config{})), &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "web"}}
	for i := range 200 {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: fmt.Sprint("p", i), Port: int32(80 + i)})
	}
	for b.Loop() {
		must(cluster.Create(service))
	}
}
