package decode

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/featuregates"
)

func TestOmitEmptyEqualsATripThroughJSON(t *testing.T) {
	for text, obj := range map[string]runtime.Object{
		`{"metadata":{"labels":{},"finalizers":[]},"data":{"a":""},"stringData":{}}`: &corev1.Secret{},
		`{"spec":{"containers":[],"securityContext":{"sysctls":[]},"overhead":{},
			"ephemeralContainers":[{"ports":[],"args":["a"],"resources":{"limits":{}}}]}}`: &corev1.Pod{},
		`{"spec":{"devices":[{"attributes":{"a":{"ints":[]},"b":{"ints":[1]}}}]}}`: &resourcev1.ResourceSlice{},
	} {
		want := obj.DeepCopyObject()
		if err := json.Unmarshal([]byte(text), obj); err != nil {
			t.Fatal(err)
		}
		sent, _ := json.Marshal(obj) // decoding fails too if this does
		if err := json.Unmarshal(sent, want); err != nil {
			t.Fatal(err)
		}
		OmitEmpty(obj)
		if diff := cmp.Diff(want, obj); diff != "" {
			t.Error(diff)
		}
	}
}

func BenchmarkOmitEmpty(b *testing.B) {
	deployment := &appsv1.Deployment{}
	Unstructured(parse(b, deploymentJSON), deployment, featuregates.Set{})
	b.Run("OmitEmpty", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			OmitEmpty(deployment)
		}
	})
	b.Run("DeepCopy", func(b *testing.B) {
		for b.Loop() {
			deployment.DeepCopy()
		}
	})
}
