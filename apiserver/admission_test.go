package apiserver_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

func object(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	return must(obj, utilyaml.Unmarshal([]byte(strings.ReplaceAll(text, "\t", " ")), &obj.Object))
}

func resourceOf(c dynamic.Interface, obj *unstructured.Unstructured) dynamic.ResourceInterface {
	resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
	return c.Resource(resource).Namespace("default")
}

func create(t *testing.T, c dynamic.Interface, text string, dryRun ...string) (*unstructured.Unstructured, error) {
	return resourceOf(c, object(text)).Create(t.Context(), object(text), metav1.CreateOptions{DryRun: dryRun})
}

func want(t *testing.T, got any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), part) {
		t.Errorf("got %v, want %s", got, part)
	}
}

func apiOf(objects ...runtime.Object) (api apiserver.API) {
	for _, obj := range objects {
		api.Kinds = append(api.Kinds, *registry.Builtin().ByGoType(obj).Kind)
	}
	return api
}

// clusterWith returns a client of the cluster that a server extends.
func clusterWith(stored ...string) *fake.DynamicClient {
	objects := []runtime.Object{object("{apiVersion: v1, kind: Namespace, metadata: {name: default}}")}
	for _, text := range stored {
		objects = append(objects, object(text))
	}
	return must(fake.NewCluster(kubevet.Config{}, objects...)).Dynamic()
}

func control(api apiserver.API, chain admission.Chain, cluster dynamic.Interface) *apiserver.Admission {
	return must(apiserver.NewAdmission(api, chain, must(apiserver.NewClientReader(api, cluster))))
}

// patcher returns a configuration with a webhook for one version of a group, and a chain in which that answers with a patch.
func patcher(group, version, patch string) (string, admission.Chain) {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		_ = json.NewDecoder(r.Body).Decode(&review)
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true, Patch: []byte(patch), PatchType: new(admissionv1.PatchTypeJSONPatch)}
		_ = json.NewEncoder(w).Encode(review)
	})
	return `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: m}, webhooks: [{name: m.example.com,
		sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {namespace: a, name: b}},
		rules: [{operations: [CREATE], apiGroups: [` + group + `], apiVersions: [` + version + `], resources: ["*"]}]}]}`,
		plugins.Default().WithWebhooks(webhook.Config{Handler: handler})
}

const (
	deployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web},
		spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: web, image: web}]}}}}`
	quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: default, name: q}, spec: {hard: {configmaps: 1}}, status: {hard: {configmaps: 1}, used: {configmaps: 0}}}"
	maps  = "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-}}"
)

func TestOwnPluginsInAServer(t *testing.T) {
	var seen []string
	own := admission.Plugin{
		Name: "Own",
		Mutator: admission.Func(func(_ context.Context, r *admission.Attributes) error {
			switch obj := r.Object.(type) {
			case *appsv1.Deployment:
				obj.Labels = map[string]string{"by": r.User.Username}
			case *autoscalingv1.Scale:
				obj.Spec.Replicas *= 2
			}
			r.Remember(r.Object != nil)
			r.Warn(validation.Warning{Field: "spec", Message: "mutated"})
			return nil
		}),
		Validator: admission.Func(func(_ context.Context, r *admission.Attributes) error {
			seen = append(seen, fmt.Sprintf("%s %s %T %T", r.Operation, r.Subresource, r.Object, r.OldObject))
			if r.Audit("example.com/remembered", fmt.Sprint(r.Remembered())); r.Operation == admission.Delete {
				return errors.New("it stays")
			}
			return nil
		}),
	}
	api := apiOf(&appsv1.Deployment{})
	h := serve(t, api, control(api, admission.Plugins{own}, clusterWith()), nil)

	web := must(create(t, h, deployment))
	want(t, web.GetLabels(), "by:ada")
	want(t, h.warnings, "[spec: mutated]")
	want(t, h.annotation("example.com/remembered"), "true")
	must(resourceOf(h, web).Update(t.Context(), web, metav1.UpdateOptions{}))
	want(t, h.annotation("example.com/remembered"), "true")
	want(t, must(resourceOf(h, web).Patch(t.Context(), "web", apitypes.MergePatchType, []byte(`{"spec":{"replicas":3}}`), metav1.PatchOptions{}, "scale")), "replicas:6")
	want(t, h.annotation("example.com/remembered"), "true")
	if err := resourceOf(h, web).Delete(t.Context(), "web", metav1.DeleteOptions{}); !apierrors.IsForbidden(err) {
		t.Errorf("delete: got %v", err)
	}
	want(t, h.annotation("example.com/remembered"), "false")
	if !slices.Equal(seen, []string{"CREATE  *v1.Deployment <nil>", "UPDATE  *v1.Deployment *v1.Deployment", "UPDATE scale *v1.Scale *v1.Scale", "DELETE  <nil> *v1.Deployment"}) {
		t.Errorf("got %q", seen)
	}
}

func TestWebhookForAnotherVersionInAServer(t *testing.T) {
	stored, chain := patcher("autoscaling", "v2", `[{"op": "replace", "path": "/spec/metrics/0/resource/target/averageUtilization", "value": 55}]`)
	api := apiOf(&autoscalingv2.HorizontalPodAutoscaler{})
	h := serve(t, api, control(api, chain, clusterWith(stored)), nil)
	want(t, must(create(t, h, `{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web},
		spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)), "targetCPUUtilizationPercentage:55")
	want(t, h.annotation("mutation.webhook.admission.k8s.io/round_0_index_0"), `"mutated":true`)
	if patch := h.annotation("patch.webhook.admission.k8s.io/round_0_index_0"); patch != "" {
		t.Errorf("a log of metadata has %s", patch)
	}
}

func TestQuotaIsChargedOnce(t *testing.T) {
	api, cluster, conflicts := apiOf(&corev1.ConfigMap{}), clusterWith(quota), 2
	cluster.PrependReactor("update", "resourcequotas", func(clienttesting.Action) (bool, runtime.Object, error) {
		conflicts--
		return conflicts >= 0, nil, apierrors.NewConflict(corev1.Resource("resourcequotas"), "q", errors.New("another server came first"))
	})
	h := serve(t, api, control(api, plugins.Default(), cluster), nil)
	used := func() any { return must(resourceOf(cluster, object(quota)).Get(t.Context(), "q", metav1.GetOptions{})) }

	must(create(t, h, maps, metav1.DryRunAll))
	want(t, used(), "used:map[configmaps:0]")
	must(create(t, h, maps))
	want(t, used(), "used:map[configmaps:1]")
	if _, err := create(t, h, maps); !apierrors.IsForbidden(err) {
		t.Errorf("over the quota: got %v", err)
	}
}

func TestQuotaThatCannotBeCharged(t *testing.T) {
	api := apiOf(&corev1.ConfigMap{})
	readOnly := struct{ admission.Reader }{must(apiserver.NewClientReader(api, clusterWith(quota)))}
	want(t, errorOf(create(t, serve(t, api, must(apiserver.NewAdmission(api, plugins.Default(), readOnly)), nil), maps)), "no apiserver.StatusUpdater")
}

func TestClientReaderTakesAnyServedVersion(t *testing.T) {
	claim := object("{apiVersion: resource.k8s.io/v1beta2, kind: DeviceClass, metadata: {name: gpu}}")
	older := must(fake.NewCluster(kubevet.Config{Release: "1.33", FeatureGates: map[string]bool{"DynamicResourceAllocation": true}, RuntimeConfig: map[string]bool{"resource.k8s.io/v1beta2": true}}, claim))
	reader, kind := must(apiserver.NewClientReader(apiserver.API{}, older.Dynamic())), claim.GroupVersionKind().GroupKind().WithVersion("v1")
	want(t, fmt.Sprintf("%T", must(reader.Get(t.Context(), kind, "", "gpu"))), "*v1.DeviceClass")
	want(t, len(must(reader.List(t.Context(), kind, ""))), "1")
	want(t, len(must(reader.List(t.Context(), kind.GroupVersion().WithKind("DeviceTaintRule"), ""))), "0")
	want(t, apierrors.IsNotFound(errorOf(reader.Get(t.Context(), kind, "", "a/b"))), "true")
}

func TestMistakesInAdmission(t *testing.T) {
	reader := must(apiserver.NewClientReader(apiserver.API{}, clusterWith()))
	want(t, errorOf(apiserver.NewAdmission(apiserver.API{}, nil, reader)), "one is nil")
	want(t, errorOf(apiserver.NewAdmission(apiserver.API{}, plugins.Default().Enable("LimitRange"), reader)), "did you mean LimitRanger")
	want(t, errorOf(apiserver.NewClientReader(apiserver.API{}, nil)), "needs a client")
}
