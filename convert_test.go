package kubevet_test

import (
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
)

func ExampleCluster_Convert() {
	cluster, err := kubevet.New(kubevet.Config{Release: "1.34"})
	if err != nil {
		log.Fatal(err)
	}
	claim := &resourcev1beta1.ResourceClaim{}
	claim.Spec.Devices.Requests = []resourcev1beta1.DeviceRequest{{Name: "gpu", DeviceClassName: "gpu.example.com"}}

	result, err := cluster.Convert(claim, "resource.k8s.io/v1")
	if err != nil {
		log.Fatal(err)
	}
	converted := result.Object.(*resourcev1.ResourceClaim)
	fmt.Println(converted.APIVersion, converted.Spec.Devices.Requests[0].Exactly.DeviceClassName)
	// Output: resource.k8s.io/v1 gpu.example.com
}

// flowObject reads an object whose apiVersion and kind are given as "apps/v1 Deployment".
func flowObject(name, fields string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	apiVersion, kind, _ := strings.Cut(name, " ")
	data := must(yaml.YAMLToJSON(fmt.Appendf(nil, "{apiVersion: %q, kind: %q, metadata: {name: a}, %s}", apiVersion, kind, fields)))
	if err := obj.UnmarshalJSON(data); err != nil {
		panic(err)
	}
	return obj
}

func warningRules(result kubevet.Result) []string {
	var rules []string
	for _, warning := range result.Warnings {
		rules = append(rules, strings.TrimSpace(warning.Rule+" "+warning.Field))
	}
	return rules
}

func TestConvert(t *testing.T) {
	for _, test := range []struct {
		name, release, from, spec, to, want string
		warnings                            []string
	}{
		{
			name: "adds no needless defaults", release: "1.37", from: "resource.k8s.io/v1beta1 ResourceClaim", to: "resource.k8s.io/v1",
			spec: `{devices: {requests: [{name: a, deviceClassName: b}]}}`,
			want: `{devices: {requests: [{name: a, exactly: {deviceClassName: b}}]}}`,
		},
		{
			name: "from a version that the release has removed", release: "1.37", from: "resource.k8s.io/v1alpha3 ResourceClaim", to: "resource.k8s.io/v1",
			spec: `{devices: {requests: [{name: a, deviceClassName: b}]}}`,
			want: `{devices: {requests: [{name: a, exactly: {deviceClassName: b}}]}}`,
		},
		{
			name: "a field that the target version lacks", release: "1.33", from: "resource.k8s.io/v1 ResourceClaim", to: "resource.k8s.io/v1alpha3",
			spec:     `{devices: {requests: [{name: a, exactly: {deviceClassName: b, capacity: {requests: {memory: 1Gi}}}}]}}`,
			want:     `{devices: {requests: [{name: a, deviceClassName: b}]}}`,
			warnings: []string{"request.disabledVersion", "convert.lostField spec.devices.requests[0].exactly.capacity"},
		},
		{
			name: "a field that the target release lacks", release: "1.32", from: "resource.k8s.io/v1 ResourceClaim", to: "resource.k8s.io/v1beta1",
			spec:     `{devices: {requests: [{name: a, exactly: {deviceClassName: b, tolerations: [{key: c}]}}]}}`,
			want:     `{devices: {requests: [{name: a, deviceClassName: b}]}}`,
			warnings: []string{"request.disabledVersion", "convert.lostField spec.devices.requests[0].exactly.tolerations"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			sent := flowObject(test.from, "spec: "+test.spec)
			before := sent.DeepCopy()
			result, err := must(kubevet.New(kubevet.Config{Release: test.release})).Convert(sent, test.to)
			if err != nil {
				t.Fatal(err)
			}
			got, want := result.Object.(*unstructured.Unstructured), flowObject(test.from, "spec: "+test.want)
			if diff := cmp.Diff(want.Object["spec"], got.Object["spec"]) + cmp.Diff(before, sent); diff != "" || got.GetAPIVersion() != test.to {
				t.Errorf("got %s (-want +got):\n%s", got.GetAPIVersion(), diff)
			}
			if got := warningRules(result); !slices.Equal(got, test.warnings) {
				t.Errorf("warnings %q, want %q", got, test.warnings)
			}
		})
	}
}

// autoscaling/v1 keeps all but the CPU metric in an annotation, so they come back in another order.
func TestConvertLosesNothingByReordering(t *testing.T) {
	obj := flowObject("autoscaling/v2 HorizontalPodAutoscaler", `spec: {maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: a}, metrics: [
		{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}},
		{type: Pods, pods: {metric: {name: load}, target: {type: AverageValue, averageValue: "1"}}}]}`)
	if got := warningRules(must(must(kubevet.New(kubevet.Config{})).Convert(obj, "autoscaling/v1"))); got != nil {
		t.Errorf("warnings %q, want none", got)
	}
}

func TestConvertRefusals(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Release: "1.34"}))
	for _, test := range []struct{ from, fields, to, want string }{
		{"resource.k8s.io/v1 DeviceClass", "", "resource.k8s.io/v1alpha3", "removed in 1.34"},
		{"resource.k8s.io/v1 DeviceClass", "", "apps/v1", "resource.k8s.io/v1, resource.k8s.io/v1beta2"},
		{"resource.k8s.io/v1 DeviceClass", "", "a/b/c", "not an apiVersion"},
		{"resource.k8s.io/v1 DeviceClass", "spec: 1", "resource.k8s.io/v1beta2", "must be an object"},
		{"extensions/v1beta1 Ingress", "", "networking.k8s.io/v1", "removed in 1.22"},
		{"example.com/v1 Widget", "", "example.com/v2", "not a built-in kind"},
	} {
		if _, err := cluster.Convert(flowObject(test.from, test.fields), test.to); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s to %s: got %v, want an error with %q", test.from, test.to, err, test.want)
		}
	}
}
