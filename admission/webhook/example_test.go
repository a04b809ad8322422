package webhook_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/kubernetes/scheme"
	ctrlwebhook "sigs.k8s.io/controller-runtime/pkg/webhook"
	ctrladmission "sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/admission/webhook"
)

// An operator's webhooks run with the configurations that kubebuilder has written for them.
func Example() {
	server := ctrlwebhook.NewServer(ctrlwebhook.Options{}) // it is never started
	server.Register("/mutate--v1-pod", ctrladmission.WithDefaulter(scheme.Scheme, podWebhook{}))
	server.Register("/validate--v1-pod", ctrladmission.WithValidator(scheme.Scheme, podWebhook{}))
	configurations, err := webhook.Load("testdata/manifests.yaml")
	if err != nil {
		log.Fatal(err)
	}
	chain := plugins.Default().WithWebhooks(webhook.Config{Handler: server.WebhookMux()})
	cluster, err := kubevet.New(kubevet.Config{Admission: chain})
	if err != nil {
		log.Fatal(err)
	}
	result, err := cluster.Create(podOf("nginx:1.29"), kubevet.Among(configurations...))
	fmt.Println(result.Object.(*corev1.Pod).Labels, err)
	_, err = cluster.Create(podOf("nginx:latest"), kubevet.Among(configurations...))
	fmt.Println(err)
	// Output:
	// map[team:web] <nil>
	// admission webhook "vpod.example.com" denied the request: Pod "web" is invalid: spec.containers[0].image: Invalid value: "nginx:latest": needs a version
}

func podOf(image string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "web"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: image}}},
	}
}

// podWebhook is what an operator would have.
type podWebhook struct{}

func (podWebhook) Default(_ context.Context, pod *corev1.Pod) error {
	metav1.SetMetaDataLabel(&pod.ObjectMeta, "team", "web")
	return nil
}

func (podWebhook) ValidateCreate(_ context.Context, pod *corev1.Pod) (ctrladmission.Warnings, error) {
	if image := pod.Spec.Containers[0].Image; image == "nginx:latest" {
		path := field.NewPath("spec", "containers").Index(0).Child("image")
		return nil, apierrors.NewInvalid(schema.GroupKind{Kind: "Pod"}, pod.Name, field.ErrorList{field.Invalid(path, image, "needs a version")})
	}
	return nil, nil
}

func (w podWebhook) ValidateUpdate(ctx context.Context, _, pod *corev1.Pod) (ctrladmission.Warnings, error) {
	return w.ValidateCreate(ctx, pod)
}

func (podWebhook) ValidateDelete(context.Context, *corev1.Pod) (ctrladmission.Warnings, error) {
	return nil, errors.New("pods stay")
}
