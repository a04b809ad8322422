package decode

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet/featuregates"
)

func gatesOf(t testing.TB, release featuregates.Release, on ...string) featuregates.Set {
	t.Helper()
	settings := map[string]bool{}
	for _, name := range on {
		settings[name] = true
	}
	gates, err := featuregates.New(release, settings)
	if err != nil {
		t.Fatal(err)
	}
	return gates
}

func TestFindings(t *testing.T) {
	type want struct{ rule, path, says string }
	tests := []struct {
		name  string
		gates featuregates.Set
		spec  string
		want  []want
	}{
		{name: "all problems at once", spec: `{"nodename":"a","priority":3000000000,"nodeSelector":{"ssd":true},
			"containers":[{"ports":{},"resources":{"limits":{"cpu":"much"}}}]}`, want: []want{
			{WrongType, "spec.containers[0].ports", "a list, not an object"},
			{WrongType, "spec.containers[0].resources.limits[cpu]", "500m"},
			{WrongType, "spec.nodeSelector[ssd]", "quotes"},
			{UnknownField, "spec.nodename", `"nodeName"`},
			{WrongType, "spec.priority", "2147483647"},
		}},
		{name: "a field of a later release", gates: gatesOf(t, featuregates.V1_31), spec: `{"resources":{}}`,
			want: []want{{UnknownField, "spec.resources", "added in 1.32"}}},
		{name: "a field of an inlined struct", gates: gatesOf(t, featuregates.V1_33), spec: `{"ephemeralContainers":[{"restartPolicyRules":[]}]}`,
			want: []want{{UnknownField, "spec.ephemeralContainers[0].restartPolicyRules", "added in 1.34"}}},
		{name: "a field in its first release", gates: gatesOf(t, featuregates.V1_32), spec: `{"resources":{}}`},
		{name: "a deleted field after its time", spec: `{"workloadRef":{}}`,
			want: []want{{UnknownField, "spec.workloadRef", "removed in 1.36"}}},
		{name: "a deleted field with its gate off", gates: gatesOf(t, featuregates.V1_35), spec: `{"workloadRef":{}}`,
			want: []want{{Dropped, "spec.workloadRef", ""}}},
		{name: "a deleted field with its gate on", gates: gatesOf(t, featuregates.V1_35, "GenericWorkload"), spec: `{"workloadRef":{}}`,
			want: []want{{NotSupported, "spec.workloadRef", "not supported"}}},
		{name: "a deleted field that is null", gates: gatesOf(t, featuregates.V1_35, "GenericWorkload"), spec: `{"workloadRef":null}`},
		{name: "indexes in order of number", spec: `{"containers":[{},{},1,{},{},{},{},{},{},{},1]}`,
			want: []want{{WrongType, "spec.containers[2]", ""}, {WrongType, "spec.containers[10]", ""}}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := Unstructured(parse(t, `{"spec":`+test.spec+`}`), &corev1.Pod{}, test.gates)
			if !slices.EqualFunc(got, test.want, func(f Finding, w want) bool {
				return f.Rule == w.rule && f.Path == w.path && strings.Contains(f.Message, w.says)
			}) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestSecretValuesAreNeverShown(t *testing.T) {
	content := parse(t, `{"data":{"a":"hunter2!"},"stringData":{"b":424242},"type":["hunter2"]}`)
	findings := Unstructured(content, &corev1.Secret{}, featuregates.Set{})
	if text := fmt.Sprint(findings); len(findings) != 3 || strings.Contains(text, "hunter2") || strings.Contains(text, "424242") {
		t.Errorf("got %s, want three findings without their values", text)
	}
}

// Pruning a typed object and decoding its content must come to the same.
func TestPruneEqualsUnstructured(t *testing.T) {
	filler, found := newFiller().MaxDepth(30).NumElements(1, 1), 0
	for _, release := range featuregates.Releases() {
		for _, sample := range []runtime.Object{&corev1.Pod{}, &corev1.Node{}, &appsv1.Deployment{}, &resourcev1.ResourceSlice{}} {
			for range 5 {
				filled, typed, decoded := sample.DeepCopyObject(), sample.DeepCopyObject(), sample.DeepCopyObject()
				filler.Fuzz(filled)
				content := contentOf(t, filled)
				Unstructured(content, typed, featuregates.Set{})
				gates := gatesOf(t, release)
				got, want := Prune(typed, gates), Unstructured(content, decoded, gates)
				for _, f := range got {
					if !slices.Contains(want, f) {
						t.Fatalf("%s: only Prune finds %v", release, f)
					}
				}
				if !reflect.DeepEqual(typed, decoded) {
					t.Fatalf("%s (-decoded +pruned):\n%s", release, cmp.Diff(decoded, typed))
				}
				found += len(got)
			}
		}
	}
	if found == 0 {
		t.Error("nothing was pruned")
	}
}

func TestPruneAllocatesNothingOnValidInput(t *testing.T) {
	var deployment appsv1.Deployment
	Unstructured(parse(t, deploymentJSON), &deployment, featuregates.Set{})
	gates := gatesOf(t, featuregates.Oldest)
	if n := testing.AllocsPerRun(10, func() { Prune(&deployment, gates) }); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}

const deploymentJSON = `{"apiVersion":"apps/v1","kind":"Deployment",
"metadata":{"name":"web","namespace":"shop","labels":{"app":"web","tier":"front"}},
"spec":{"replicas":3,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{
"serviceAccountName":"web","volumes":[{"name":"config","configMap":{"name":"web"}}],
"containers":[{"name":"web","image":"example.com/web:1.2","args":["--port=8080","--verbose"],
"ports":[{"name":"http","containerPort":8080}],
"env":[{"name":"MODE","value":"live"},{"name":"KEY","valueFrom":{"secretKeyRef":{"name":"web","key":"key"}}}],
"resources":{"requests":{"cpu":"100m","memory":"64Mi"},"limits":{"memory":"128Mi"}},
"readinessProbe":{"httpGet":{"path":"/ready","port":"http"},"periodSeconds":5},
"securityContext":{"runAsNonRoot":true},"volumeMounts":[{"name":"config","mountPath":"/etc/web"}]}]}}}}`

func BenchmarkDeployment(b *testing.B) {
	content := parse(b, deploymentJSON)
	for _, decoder := range []struct {
		name   string
		decode func(*appsv1.Deployment) (ok bool)
	}{
		{"Unstructured", func(into *appsv1.Deployment) bool { return len(Unstructured(content, into, featuregates.Set{})) == 0 }},
		{"json.Marshal+UnmarshalStrict", func(into *appsv1.Deployment) bool {
			data, _ := json.Marshal(content) // decoding fails too if this does
			_, err := kjson.UnmarshalStrict(data, into)
			return err == nil
		}},
		{"FromUnstructuredWithValidation", func(into *appsv1.Deployment) bool {
			return runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(content, into, true) == nil
		}},
	} {
		b.Run(decoder.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if !decoder.decode(&appsv1.Deployment{}) {
					b.Fatal("the Deployment was refused")
				}
			}
		})
	}
}
