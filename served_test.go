package kubevet_test

import (
	"errors"
	"slices"
	"testing"

	batchv1beta1 "k8s.io/api/batch/v1beta1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
)

func TestRefusalsBeforeValidation(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Release: "1.31", RuntimeConfig: map[string]bool{"coordination.k8s.io/v1alpha1": true}}))
	for _, test := range []struct {
		obj        runtime.Object
		code       int32
		rule, path string
	}{
		{flowObject("extensions/v1beta1 Ingress", ""), 404, "request.removedVersion", "apiVersion"},
		{&batchv1beta1.CronJob{}, 404, "request.removedVersion", "apiVersion"},
		{&networkingv1beta1.Ingress{}, 404, "request.removedVersion", "apiVersion"},
		{flowObject("networking.k8s.io/v1 ServiceCIDR", ""), 404, "request.futureVersion", "apiVersion"},
		{&networkingv1beta1.ServiceCIDR{}, 404, "request.disabledVersion", "apiVersion"},
		{flowObject("v1 Servce", ""), 404, "request.misspelt", "kind"},
		{flowObject("apps/v1 Service", ""), 404, "request.misspelt", "apiVersion"},
		{flowObject("example.com/v1 Service", ""), 404, "request.unknownKind", "kind"},
		{&unstructured.Unstructured{}, 400, "request.missingKind", "kind"},
		{&unstructured.Unstructured{Object: map[string]any{"kind": "Service"}}, 400, "request.missingKind", "apiVersion"},
		{flowObject("coordination.k8s.io/v1alpha1 LeaseCandidate", ""), 501, "request.notSupported", "kind"},
		{flowObject("authentication.k8s.io/v1 TokenReview", ""), 501, "request.notSupported", "kind"},
		{flowObject("v1 Service", "spec: {ports: [{port: http}]}"), 400, "decode.type", "spec.ports[0].port"},
	} {
		_, err := cluster.Create(test.obj)
		refusal, ok := errors.AsType[*kubevet.Error](err)
		if !ok || refusal.Status().Code != test.code || refusal.Errors[0].Origin != test.rule || refusal.Errors[0].Field != test.path {
			t.Errorf("%v: got %v, want code %d and %s at %s", test.obj, err, test.code, test.rule, test.path)
		}
	}
}

func TestDeprecatedVersionsWarn(t *testing.T) {
	obj := flowObject("networking.k8s.io/v1beta1 ServiceCIDR", "spec: {cidrs: [10.0.0.0/24]}")
	for release, want := range map[string][]string{"1.33": nil, "1.34": {"request.deprecatedVersion"}} {
		cluster := must(kubevet.New(kubevet.Config{Release: release, RuntimeConfig: map[string]bool{"api/beta": true}}))
		if got := warningRules(must(cluster.Create(obj))); !slices.Equal(got, want) {
			t.Errorf("%s: warnings %q, want %q", release, got, want)
		}
	}
}

func TestWaysToTreatUnknownFields(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	obj := flowObject("v1 Service", "spec: {ports: [{port: 80, Name: a}], typ: NodePort}")
	want := []string{"decode.unknownField spec.ports[0].Name", "decode.unknownField spec.typ"}
	if got := warningRules(must(cluster.Create(obj))); !slices.Equal(got, want) {
		t.Errorf("warnings %q, want %q", got, want)
	}
	if got := warningRules(must(cluster.Create(obj, kubevet.UnknownFields(kubevet.Ignore)))); got != nil {
		t.Errorf("warnings %q, want none", got)
	}
	_, err := cluster.Create(obj, kubevet.UnknownFields(kubevet.Strict))
	if refusal, ok := errors.AsType[*kubevet.Error](err); !ok || refusal.Status().Code != 400 || len(refusal.Errors) != 2 {
		t.Errorf("got %v, want code 400 with both fields", err)
	}
}
