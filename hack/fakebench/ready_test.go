// Package fakebench measures how soon a fake is ready, beside a real server:
//
//	go test -C hack ./fakebench -bench . -benchtime 200x
package fakebench

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

func service() *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"}, Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}}}
}

// Each fake is made, and then creates a Service, so what it loads on first use counts.
var fakes = []struct {
	name  string
	ready func(context.Context) error
}{
	{"client-go", func(ctx context.Context) error {
		c, err := fake.NewClientset(kubevet.Config{})
		if err == nil {
			_, err = c.CoreV1().Services("default").Create(ctx, service(), metav1.CreateOptions{})
		}
		return err
	}},
	{"controller-runtime", func(ctx context.Context) error {
		c, err := ctrlfake.Build(kubevet.Config{}, nil)
		if err == nil {
			err = c.Create(ctx, service())
		}
		return err
	}},
}

// BenchmarkReady reports each fake's time as a percentage of the server's. Only
// the first fake of a process loads the tables and schemas that all of them share.
func BenchmarkReady(b *testing.B) {
	began := time.Now()
	if err := fakes[0].ready(b.Context()); err != nil {
		b.Fatal(err)
	}
	first, server := time.Since(began), serverStart(b)
	for _, f := range fakes {
		b.Run(f.name, func(b *testing.B) {
			for b.Loop() {
				if err := f.ready(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/server.Seconds(), "%-of-server")
			b.ReportMetric(100*first.Seconds()/server.Seconds(), "first-fake-%-of-server")
			b.ReportMetric(server.Seconds(), "server-s")
		})
	}
}

// serverStart is the time until etcd and kube-apiserver are ready. Start also
// runs the binary once to read its flags, and a run like that is taken off.
func serverStart(b *testing.B) time.Duration {
	release := featuregates.Set{}.Release().String()
	var oneRun time.Duration
	for range 2 { // the first brings the binary into memory
		began := time.Now()
		if _, err := apiserver.Version(b.Context(), release); err != nil {
			b.Fatal(err)
		}
		oneRun = time.Since(began)
	}
	began := time.Now()
	server, err := apiserver.Start(b.Context(), apiserver.Config{Release: release})
	if err != nil {
		b.Fatal(err)
	}
	took := time.Since(began) - oneRun
	if err := server.Close(); err != nil {
		b.Fatal(err)
	}
	return took
}
