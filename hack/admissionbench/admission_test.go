// Package admissionbench measures a Pod's way through the default plugins, beside a dry run on a real server:
//
//	go test -C hack ./admissionbench -bench .
package admissionbench

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pod(image string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web", Labels: map[string]string{"app": "web"}},
		Spec: corev1.PodSpec{
			SecurityContext: &corev1.PodSecurityContext{RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}},
			Containers: []corev1.Container{{
				Name: "web", Image: image, Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}}, Env: []corev1.EnvVar{{Name: "MODE", Value: "shop"}},
				SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}},
			}},
		},
	}
}

// shop is a namespace with Pod Security, a LimitRange and a quota, and a policy with its binding.
func shop() []runtime.Object {
	policy := must(kubevet.ReadFile("../../admission/plugins/testdata/pinned-images.yaml"))[:2]
	return append(must(kubevet.ReadFile("testdata/shop.yaml")), policy...)
}

// crowded is shop among a thousand other namespaces like it.
func crowded() []runtime.Object {
	objects, template := shop(), must(kubevet.ReadFile("testdata/shop.yaml"))
	for i := range 1000 {
		for _, obj := range template {
			other := obj.DeepCopyObject().(*unstructured.Unstructured)
			if other.SetNamespace(fmt.Sprint("team-", i)); other.GetKind() == "Namespace" {
				other.SetName(other.GetNamespace())
			}
			objects = append(objects, other)
		}
	}
	return objects
}

type create func(*corev1.Pod) error

func dryRun(ctx context.Context, client kubernetes.Interface) create {
	return func(pod *corev1.Pod) error {
		_, err := client.CoreV1().Pods(pod.Namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		return err
	}
}

func onCluster(objects []runtime.Object) create {
	cluster, others := must(kubevet.New(kubevet.Config{Admission: plugins.Default()})), kubevet.Among(objects...)
	return func(pod *corev1.Pod) error {
		_, err := cluster.Create(pod, others)
		return err
	}
}

// onServer returns a client that speaks JSON, as kubectl does, and one that speaks protobuf, which is the fastest that there is.
func onServer(b *testing.B) (json, protobuf create) {
	server := must(apiserver.Start(b.Context(), apiserver.Config{Release: featuregates.Set{}.Release().String(), Admission: true}))
	b.Cleanup(func() { must(0, server.Close()) })
	var objects []apiserver.Object
	for _, obj := range shop() {
		objects = append(objects, obj.(*unstructured.Unstructured).Object)
	}
	must(0, server.Hold(objects))
	speaking := func(contentType string) create {
		config := server.RESTConfig()
		config.QPS, config.ContentType, config.AcceptContentTypes = -1, contentType, contentType
		return dryRun(b.Context(), kubernetes.NewForConfigOrDie(config))
	}
	return speaking(runtime.ContentTypeJSON), speaking(runtime.ContentTypeProtobuf)
}

// BenchmarkPod lets the sides take turns, and reports the medians of their rounds.
func BenchmarkPod(b *testing.B) {
	onFake := func(objects []runtime.Object) create {
		return dryRun(b.Context(), must(fake.NewClientset(kubevet.Config{Admission: plugins.Default()}, objects...)))
	}
	json, protobuf := onServer(b)
	sides := []create{json, onCluster(shop()), onCluster(crowded()), onFake(shop()), onFake(crowded()), protobuf}
	for i, side := range sides {
		if err := side(pod("web:latest")); !apierrors.IsInvalid(err) {
			b.Fatalf("side %d does not enforce the policy: %v", i, err)
		}
	}
	const rounds, roundTime = 21, 100 * time.Millisecond
	valid, seconds := pod("web:1.4"), make([][]float64, len(sides))
	for b.Loop() {
		for round := range rounds * len(sides) {
			i, began, calls := round%len(sides), time.Now(), 0.0
			for ; time.Since(began) < roundTime; calls++ {
				must(0, sides[i](valid))
			}
			seconds[i] = append(seconds[i], time.Since(began).Seconds()/calls)
		}
	}
	median := func(i int) float64 { return slices.Sorted(slices.Values(seconds[i]))[len(seconds[i])/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(0)*1e6, "server-µs")
	b.ReportMetric(median(1)*1e6, "cluster-µs")
	b.ReportMetric(median(0)/median(1), "server/cluster")
	b.ReportMetric(median(5)/median(1), "protobuf-server/cluster")
	b.ReportMetric(median(2)/median(1), "crowded/cluster")
	b.ReportMetric(median(0)/median(3), "server/fake")
	b.ReportMetric(median(4)/median(3), "crowded/fake")
}

// BenchmarkCluster is kubevet's side alone, for a profile.
func BenchmarkCluster(b *testing.B) {
	side, valid := onCluster(shop()), pod("web:1.4")
	b.ReportAllocs()
	for b.Loop() {
		must(0, side(valid))
	}
}
