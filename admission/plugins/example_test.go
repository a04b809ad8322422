package plugins_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
)

func webPod() *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web:latest"}}},
	}
}

func Example() {
	pod := webPod()
	cluster := must(kubevet.New(kubevet.Config{Release: "1.34", Admission: plugins.Default()}))
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: "shop", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "baseline"},
	}}
	pod.Spec.HostNetwork = true

	_, err := cluster.Create(pod, kubevet.Among(namespace))
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		fmt.Println(refusal.Status().Code, refusal.Plugin, refusal.Sources, refusal.Errors[0].Field)
	}
	// Output: 403 PodSecurity [Namespace "shop"] spec.hostNetwork
}

func Example_policy() {
	cluster := must(kubevet.New(kubevet.Config{Admission: plugins.Default()}))
	others := kubevet.Among(must(kubevet.ReadFile("testdata/pinned-images.yaml"))...)

	pod := webPod()
	_, err := cluster.Create(pod, others)
	fmt.Println(apierrors.IsInvalid(err), strings.HasSuffix(err.Error(), "pin the image"))

	pod.Spec.Containers[0].Image = "web:1.4"
	_, err = cluster.Create(pod, others)
	fmt.Println(err)
	// Output:
	// true true
	// <nil>
}

func Example_mutations() {
	cluster := must(kubevet.New(kubevet.Config{Admission: plugins.Default().Disable("ServiceAccount", "NamespaceLifecycle", "PodSecurity")}))
	limits := &corev1.LimitRange{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "small"},
		Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{
			{Type: corev1.LimitTypeContainer, DefaultRequest: corev1.ResourceList{"cpu": resource.MustParse("100m")}},
		}},
	}
	mutation := must(cluster.Create(webPod(), kubevet.Among(limits))).Mutations[0]
	fmt.Println(mutation.Plugin, mutation.Field, mutation.Source)
	// Output: LimitRanger spec.containers[0].resources.requests.cpu LimitRange "shop/small"
}

func ExampleSet_With() {
	noBarePods := admission.Validating("NoBarePods", func(_ context.Context, request *admission.Attributes) error {
		if pod, ok := request.Object.(*corev1.Pod); ok && request.Operation == admission.Create && metav1.GetControllerOf(pod) == nil {
			return errors.New("use a Deployment or a Job")
		}
		return nil
	})
	chain := plugins.Default().Enable("AlwaysPullImages").Disable("ServiceAccount").With(noBarePods)
	cluster := must(kubevet.New(kubevet.Config{Admission: chain}))

	_, err := cluster.Create(webPod(), kubevet.Among(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "shop"}}))
	fmt.Println(err)
	// Output: pods "web" is forbidden: use a Deployment or a Job
}
