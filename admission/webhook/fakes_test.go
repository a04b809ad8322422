package webhook_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"
	ctrladmission "sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
)

func TestOperatorsWebhooksRunInControllerRuntimesFake(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/mutate--v1-pod", ctrladmission.WithDefaulter(scheme.Scheme, podWebhook{}))
	mux.Handle("/validate--v1-pod", ctrladmission.WithValidator(scheme.Scheme, podWebhook{}))
	builder := clientfake.NewClientBuilder().WithRuntimeObjects(must(webhook.Load("testdata/manifests.yaml"))...)
	c := must(ctrlfake.Build(kubevet.Config{Admission: chain(webhook.Config{Handler: mux})}, builder))

	pod := podOf("nginx:1.29")
	check(c.Create(t.Context(), pod))
	same(t, pod.Labels["team"], "web")
	pod.Spec.Containers[0].Image = "nginx:latest"
	contains(t, c.Update(t.Context(), pod), "needs a version")
	contains(t, c.Delete(t.Context(), pod), "denied the request: pods stay")
	check(c.Delete(t.Context(), validating("validating-webhook-configuration")))
	check(c.Delete(t.Context(), pod))
}

func TestWebhookCallsBack(t *testing.T) {
	var c client.Client
	hook := &ctrladmission.Webhook{Handler: ctrladmission.HandlerFunc(func(ctx context.Context, r ctrladmission.Request) ctrladmission.Response {
		if err := c.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: r.Name}}); err != nil {
			return ctrladmission.Denied(err.Error())
		}
		return ctrladmission.Allowed("").WithWarnings("noted")
	})}
	cluster := must(fake.NewCluster(kubevet.Config{Admission: chain(webhook.Config{Handler: hook})}, v("note")[0]))
	c = must(ctrlfake.BuildFor(cluster, nil))
	core := cluster.Clientset().CoreV1()
	must(core.Pods("default").Create(t.Context(), podOf("web"), metav1.CreateOptions{}))
	must(core.ConfigMaps("default").Get(t.Context(), "web", metav1.GetOptions{}))
	same(t, fmt.Sprint(cluster.Warnings()), "[noted]")
}

// A fake of client-go is locked while it answers, so the webhook has one of its own.
func TestWebhookCallsBackThroughAnotherClientset(t *testing.T) {
	var cluster *fake.Cluster
	hook := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		must(cluster.Clientset().CoreV1().Namespaces().Get(r.Context(), "default", metav1.GetOptions{}))
		new(script).ServeHTTP(w, r)
	})
	cluster = must(fake.NewCluster(kubevet.Config{Admission: chain(webhook.Config{Handler: hook})}, m("label/a")[0]))
	same(t, must(cluster.Clientset().CoreV1().Pods("default").Create(t.Context(), podOf("web"), metav1.CreateOptions{})).Labels["a"], "yes")
}

func TestWebhookThatCallsItselfTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c client.Client
		hook := &ctrladmission.Webhook{Handler: ctrladmission.HandlerFunc(func(ctx context.Context, _ ctrladmission.Request) ctrladmission.Response {
			return ctrladmission.ValidationResponse(c.Create(ctx, podOf("web")) == nil, "")
		})}
		c = must(ctrlfake.Build(kubevet.Config{Admission: chain(webhook.Config{Handler: hook})}, clientfake.NewClientBuilder().WithObjects(v("again")[0])))
		contains(t, c.Create(t.Context(), podOf("web")), `webhook "h0.example.com"`)
	})
}

type Dial struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Size int32 `json:"size,omitempty"`
	} `json:"spec"`
}

func (d *Dial) DeepCopyObject() runtime.Object {
	return &Dial{d.TypeMeta, *d.DeepCopy(), d.Spec}
}

func TestOwnKind(t *testing.T) {
	kind := registry.Define(registry.Definition[Dial]{
		Resource: schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "dials"},
		Strategy: &strategy.Strategy[Dial]{Default: func(_ defaults.Env, d *Dial) { d.Spec.Size = max(d.Spec.Size, 1) }},
	})
	cluster := must(kubevet.New(kubevet.Config{Kinds: []registry.Kind{kind}, Admission: chain(webhook.Config{Handler: &script{}})}))
	dial := &Dial{ObjectMeta: metav1.ObjectMeta{Name: "a"}}
	dial.Spec.Size = 5
	result := must(cluster.Create(dial, among(m("patch/unsize "+on("CREATE", "example.com/v1", "dials")))))
	same(t, result.Object.(*Dial).Spec.Size, 1)
}
