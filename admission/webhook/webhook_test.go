package webhook_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry"
)

func among(stored objects) kubevet.Option {
	var all []runtime.Object
	for _, obj := range stored {
		all = append(all, obj)
	}
	return kubevet.Among(all...)
}

func clusterWith(config webhook.Config) *kubevet.Cluster {
	return must(kubevet.New(kubevet.Config{Admission: chain(config)}))
}

func scripted() *kubevet.Cluster { return clusterWith(webhook.Config{Handler: &script{}}) }

func refusalOf(_ kubevet.Result, err error) *kubevet.Error {
	refusal, ok := errors.AsType[*kubevet.Error](err)
	if !ok {
		panic(fmt.Sprint("want a refusal, got ", err))
	}
	return refusal
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func contains(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestReviewIsTheServers(t *testing.T) {
	hooks := &script{}
	user := kubevet.User(authenticationv1.UserInfo{Username: "ada", Groups: []string{"dev"}})
	must(clusterWith(webhook.Config{Handler: hooks}).Create(autoscaler, user, kubevet.UnknownFields(kubevet.Strict), among(m("allow/hpa "+on("CREATE", "autoscaling/v1", "*")))))
	delete(hooks.reviews[0]["request"].(map[string]any), "uid")
	same(t, fmt.Sprint(hooks.reviews[0]), fmt.Sprint(object(`{apiVersion: admission.k8s.io/v1, kind: AdmissionReview,
		http: "POST /allow/hpa?timeout=10s [application/json] [application/json, */*]kube-apiserver-admission", request: {
		kind: {group: autoscaling, version: v1, kind: HorizontalPodAutoscaler}, resource: {group: autoscaling, version: v1, resource: horizontalpodautoscalers},
		requestKind: {group: autoscaling, version: v2, kind: HorizontalPodAutoscaler}, requestResource: {group: autoscaling, version: v2, resource: horizontalpodautoscalers},
		name: web, namespace: default, operation: CREATE, dryRun: false, userInfo: {username: ada, groups: [dev, "system:authenticated"]}, oldObject: null,
		options: {apiVersion: meta.k8s.io/v1, kind: CreateOptions, fieldValidation: Strict},
		object: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: default}, status: {currentReplicas: 0, desiredReplicas: 0},
			spec: {minReplicas: 1, maxReplicas: 3, targetCPUUtilizationPercentage: 80, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}}}`).Object))
}

func TestRefusalNamesItsCause(t *testing.T) {
	refusal := refusalOf(scripted().Create(pod(), among(v("allow", "deny/invalid", "deny"))))
	same(t, refusal.Plugin, "ValidatingAdmissionWebhook")
	same(t, refusal.Sources, []admission.Reference{{Kind: "ValidatingWebhookConfiguration", Name: "v"}})
	same(t, refusal.Errors.ToAggregate().Error(), "[spec.priority: Invalid value: 3: is odd, spec.hostname: Required value]")

	for rule, stored := range map[string]objects{
		"webhook.denied":         m("deny/invalid"),
		"webhook.failed":         v("500"),
		"webhook.patch":          m("patch/missing"),
		"webhook.matchCondition": v("allow" + conditions("not CEL")),
		"webhook.selector":       v("allow objectSelector: {matchExpressions: [{key: a, operator: Near}]}"),
	} {
		refusal := refusalOf(scripted().Create(pod(), among(stored)))
		same(t, refusal.Errors[0].Origin, rule)
		same(t, refusal.Sources[0].Kind, stored[0].GetKind())
	}
}

func TestResultSaysWhatTheWebhooksDid(t *testing.T) {
	result := must(scripted().Create(pod(), among(append(m("500"+ignore, "label/a"), v("deny rules: []", "warn", "500"+ignore)...))))
	same(t, result.Mutations, []admission.Mutation{{Plugin: "MutatingAdmissionWebhook", Field: "metadata.labels", Source: admission.Reference{Kind: "MutatingWebhookConfiguration", Name: "m"}}})
	same(t, result.Warnings, []kubevet.Warning{{Rule: "webhook.warning", Message: "first"}, {Rule: "webhook.warning", Message: `"second"`}})
	same(t, result.Audit, map[string]string{
		"h1.example.com/seen": "yes",
		"failed-open.mutation.webhook.admission.k8s.io/round_0_index_0":   "h0.example.com",
		"failed-open.validating.webhook.admission.k8s.io/round_0_index_1": "h2.example.com",
		"mutation.webhook.admission.k8s.io/round_0_index_0":               `{"configuration":"m","webhook":"h0.example.com","mutated":false}`,
		"mutation.webhook.admission.k8s.io/round_0_index_1":               `{"configuration":"m","webhook":"h1.example.com","mutated":true}`,
		"patch.webhook.admission.k8s.io/round_0_index_1": `{"configuration":"m","webhook":"h1.example.com",` +
			`"patch":[{"op":"add","path":"/metadata/labels","value":{"a":"yes"}}],"patchType":"JSONPatch"}`,
	})
}

func TestBadPatchOfSecretShowsNoValue(t *testing.T) {
	secret := object("{apiVersion: v1, kind: Secret, metadata: {name: a}}")
	contains(t, refusalOf(scripted().Create(secret, among(m("patch/secret "+on("CREATE", "v1", "secrets"))))), "withheld")
}

func TestOtherPluginsChangeCausesReinvocation(t *testing.T) {
	hooks := &script{}
	follower := admission.Mutating("Follower", func(_ context.Context, request *admission.Attributes) error {
		obj := request.Object.(metav1.Object)
		obj.SetAnnotations(obj.GetLabels())
		return nil
	})
	cluster := must(kubevet.New(kubevet.Config{Admission: append(admission.Plugins{follower}, chain(webhook.Config{Handler: hooks})...)}))
	must(cluster.Create(pod(), among(m("label/a", "allow"+ifNeeded))))
	same(t, hooks.calls, []string{"label/a", "allow", "allow"})
}

func TestConditionsFollowTheClusterAndTheAuthorizer(t *testing.T) {
	nobody := authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
		return authorizer.DecisionDeny, "", nil
	})
	shared := admission.Plugins{webhook.Validating(webhook.Config{Handler: &script{}}, nobody)}
	stored := among(v("deny" + conditions("!authorizer.requestResource.check('get').allowed()", "[1].first().hasValue()")))
	for release, rule := range map[string]string{"1.31": "webhook.matchCondition", "1.37": "webhook.denied"} {
		cluster := must(kubevet.New(kubevet.Config{Release: release, Admission: shared}))
		same(t, refusalOf(cluster.Create(pod(), stored)).Errors[0].Origin, rule)
	}
}

// listed is a Reader that has the same objects for every list.
type listed struct {
	admission.Reader
	objects []runtime.Object
}

func (l listed) List(context.Context, schema.GroupVersionKind, string) ([]runtime.Object, error) {
	return l.objects, nil
}

func TestReviewsAreExemptFrom137(t *testing.T) {
	stored := must(scripted().Create(v("deny " + on("*", "*/*", "*"))[0], kubevet.TypedResult())).Object
	for release, exempt := range map[featuregates.Release]bool{featuregates.V1_31: false, featuregates.V1_37: true} {
		request := &admission.Attributes{
			Operation: admission.Create, Object: &authorizationv1.SubjectAccessReview{}, Registry: registry.Builtin(), Reader: listed{objects: []runtime.Object{stored}},
			Kind: authorizationv1.SchemeGroupVersion.WithKind("SubjectAccessReview"), Resource: authorizationv1.SchemeGroupVersion.WithResource("subjectaccessreviews"),
		}
		request.Gates = must(featuregates.New(release, nil))
		if err := webhook.Validating(webhook.Config{Handler: &script{}}, nil).Validator.Validate(t.Context(), request); exempt {
			same(t, err, nil)
		} else {
			contains(t, err, denied)
		}
	}
}

func TestNoConfigurationCostsNoAllocation(t *testing.T) {
	plugins, request := chain(webhook.Config{}), &admission.Attributes{Registry: registry.Builtin(), Reader: listed{}}
	same(t, testing.AllocsPerRun(10, func() {
		check(plugins.Mutate(t.Context(), request))
		check(plugins.Validate(t.Context(), request))
	}), 0)
}
