package kubevet_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/kubevet/kubevet"
)

func benchmarkCreate(b *testing.B, config kubevet.Config, ports int) {
	cluster, service := must(kubevet.New(config)), &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "web"}}
	for i := range ports {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{Name: fmt.Sprint("p", i), Port: int32(80 + i)})
	}
	for b.Loop() {
		must(cluster.Create(service))
	}
}

// BenchmarkUIDSource shows in a whole create what kubevet's own source of uids saves.
func BenchmarkUIDSource(b *testing.B) {
	b.Run("kubevet", func(b *testing.B) { benchmarkCreate(b, kubevet.Config{}, 2) })
	b.Run("apimachinery", func(b *testing.B) { benchmarkCreate(b, kubevet.Config{NewUID: uuid.NewUUID}, 2) })
}

// BenchmarkLongList is a create in which validation.Seen outgrows its array.
func BenchmarkLongList(b *testing.B) { benchmarkCreate(b, kubevet.Config{}, 200) }
