package controllers_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/controllers"
	"github.com/kubevet/kubevet/types/defaults"
)

var owners = map[string]runtime.Object{
	"Deployment": &appsv1.Deployment{}, "ReplicaSet": &appsv1.ReplicaSet{}, "StatefulSet": &appsv1.StatefulSet{}, "DaemonSet": &appsv1.DaemonSet{},
	"CronJob": &batchv1.CronJob{}, "Job": &batchv1.Job{}, "ReplicationController": &corev1.ReplicationController{}, "Pod": &corev1.Pod{},
}

// owner reads "Kind field: value, ...". The object is shop/web, unless the text gives its metadata.
func owner(t testing.TB, text string) runtime.Object {
	t.Helper()
	kind, fields, _ := strings.Cut(text, " ")
	obj := owners[kind].DeepCopyObject()
	for _, fields := range []string{"metadata: {name: web, namespace: shop, uid: u}", fields} {
		if err := yaml.UnmarshalStrict([]byte("{"+fields+"}"), obj); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return obj
}

func childrenOf(t testing.TB, text string) []controllers.Child {
	t.Helper()
	return controllers.Children(defaults.Env{}, owner(t, text))
}

func envOf(t testing.TB, release featuregates.Release, gates map[string]bool) defaults.Env {
	t.Helper()
	set, err := featuregates.New(release, gates)
	if err != nil {
		t.Fatal(err)
	}
	return defaults.Env{Gates: set}
}

// expect holds fields of an object, by their dotted paths, to values in YAML.
func expect(t *testing.T, obj runtime.Object, fields map[string]string) {
	t.Helper()
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		t.Fatal(err)
	}
	for path, text := range fields {
		value, _, _ := unstructured.NestedFieldNoCopy(content, strings.Split(path, ".")...)
		encoded, _ := yaml.Marshal(value)
		got, _ := yaml.YAMLToJSON(encoded)
		if want, err := yaml.YAMLToJSON([]byte(text)); err != nil || string(got) != string(want) {
			t.Errorf("%s:\n got %s\nwant %s (%v)", path, got, want, err)
		}
	}
}
