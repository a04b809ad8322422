package kubevet_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
)

func podWith(container corev1.Container) *corev1.Pod {
	container.Name, container.Image = "c", "i"
	return &corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: metav1.ObjectMeta{Name: "p"},
		Spec: corev1.PodSpec{Containers: []corev1.Container{container}},
	}
}

func untyped(obj runtime.Object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(obj))}
}

// answerOf returns the code and the rule id of a refusal.
func answerOf(_ kubevet.Result, err error) string {
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		return fmt.Sprint(refusal.Status().Code, " ", refusal.Errors[0].Origin)
	}
	return fmt.Sprint(err)
}

func TestSizeLimits(t *testing.T) {
	var cluster kubevet.Cluster
	for length, want := range map[int]string{1_570_000: "<nil>", 1_573_000: "500 storage.tooLarge", 3_150_000: "413 request.tooLarge"} {
		pod := podWith(corev1.Container{Args: []string{strings.Repeat("x", length)}})
		for name, got := range map[string]string{
			"typed":        answerOf(cluster.Create(pod)),
			"unstructured": answerOf(cluster.Create(untyped(pod))),
			"applied":      answerOf(cluster.Apply(pod, nil, kubevet.FieldManager("m"))),
			"patched":      answerOf(cluster.Patch(podWith(corev1.Container{}), types.MergePatchType, fmt.Appendf(nil, `{"status": {"message": %q}}`, pod.Spec.Containers[0].Args[0]), kubevet.Subresource("status"))),
		} {
			if got != want {
				t.Errorf("%d bytes, %s: got %s, want %s", length, name, got, want)
			}
		}
	}
	// In JSON each of these takes six bytes.
	if got := answerOf(cluster.Create(untyped(podWith(corev1.Container{Args: []string{strings.Repeat("<", 600_000)}})))); got != "413 request.tooLarge" {
		t.Errorf("escapes: got %s", got)
	}
	if got := answerOf(cluster.Create(&corev1.ConfigMap{Data: map[string]string{"a": strings.Repeat("x", 4<<20)}})); got != "413 request.tooLarge" {
		t.Errorf("an invalid typed object: got %s", got)
	}
}

func TestManagedFieldsGoBeforeAnObjectIsTooLargeToStore(t *testing.T) {
	pod := podWith(corev1.Container{})
	for i := range 1000 {
		pod.Spec.Containers[0].Env = append(pod.Spec.Containers[0].Env, corev1.EnvVar{Name: fmt.Sprint(strings.Repeat("E", 1000), i)})
	}
	if stored := must(new(kubevet.Cluster).Create(pod, kubevet.FieldManager("m"))).Object.(*corev1.Pod); stored.ManagedFields != nil {
		t.Error("the managedFields stay")
	}
	if got := answerOf(new(kubevet.Cluster).Apply(pod, nil, kubevet.FieldManager("m"))); got != "500 storage.tooLarge" {
		t.Errorf("an apply, which needs them: got %s", got)
	}
}

// Without its limit, each of these takes minutes or gigabytes.
func TestCostlyRequestsAreRefused(t *testing.T) {
	var cluster kubevet.Cluster
	pod, manager := podWith(corev1.Container{}), kubevet.FieldManager("m")
	list := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "$i", fmt.Sprint(i))
		}
		return strings.Join(items, ",")
	}
	patch := func(patchType types.PatchType, text string) string {
		return answerOf(cluster.Patch(pod, patchType, []byte(text), manager))
	}
	create := func(text string) string {
		obj := &unstructured.Unstructured{}
		if err := json.Unmarshal([]byte(text), obj); err != nil {
			t.Fatal(err)
		}
		return answerOf(cluster.Create(obj, manager))
	}
	const header, limit = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "p"}, `, "413 request.limit"
	const tiny = `"spec": {"containers": [{"name": "c", "resources": {"limits": {"cpu": " 1e-999999999"}}}]}}`
	doubling := `[{"op": "add", "path": "/x", "value": {}}`
	for i := range 16 {
		doubling += `, {"op": "copy", "from": "/x", "path": "/x` + strings.Repeat("/a", 1<<i) + `"}`
	}
	cyclic := untyped(pod)
	cyclic.Object["a"], cyclic.Object["b"] = cyclic.Object, cyclic.Object

	for name, c := range map[string][2]string{
		"an exponent":                      {create(header + tiny), "400 decode.type"},
		"an exponent in a merge patch":     {patch(types.MergePatchType, header+tiny), "422 patch.result"},
		"an exponent in a strategic patch": {patch(types.StrategicMergePatchType, header+tiny), "422 patch.result"},
		"an exponent in an apply":          {patch(types.ApplyPatchType, header+tiny), "500 apply.schema"},
		"a hash that looks like one":       {patch(types.StrategicMergePatchType, `{"metadata": {"labels": {"commit": "12e456789"}}}`), "<nil>"},
		"empty items":                      {create(header + `"spec": {"containers": [` + list(200_000, "{}") + "]}}"), limit},
		"empty items in a patch":           {patch(types.MergePatchType, `{"spec": {"containers": [`+list(200_000, "{}")+"]}}"), limit},
		"keys to manage":                   {create(header + `"spec": {"nodeSelector": {` + list(50_000, `"k$i": ""`) + "}}}"), limit},
		"an object within itself":          {answerOf(cluster.Create(cyclic)), limit},
		"copies that nest":                 {patch(types.JSONPatchType, doubling+"]"), limit},
		"inserts":                          {patch(types.JSONPatchType, `[{"op": "add", "path": "/x", "value": [`+list(300_000, "1")+"]},"+list(9000, `{"op": "add", "path": "/x/0", "value": 1}`)+"]"), limit},
		"a deep merge patch":               {patch(types.MergePatchType, strings.Repeat(`{"a":`, 900)+`"`+strings.Repeat("x", 1<<20)+`"`+strings.Repeat("}", 900)), limit},
		"a long list to merge":             {patch(types.StrategicMergePatchType, `{"spec": {"volumes": [`+list(5000, `{"name": "v$i"}`)+"]}}"), limit},
		"a list merged again and again":    {patch(types.StrategicMergePatchType, `{"spec": {"containers": [`+list(2000, `{"name": "c", "env": [{"name": "E$i"}]}`)+"]}}"), limit},
		"aliases":                          {patch(types.ApplyPatchType, "a: &a "+strings.Repeat("x", 1<<20)+"\nb: ["+list(50, "*a")+"]"), limit},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %.200s, want %s", name, c[0], c[1])
		}
	}
}
