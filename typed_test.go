package kubevet_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubevet/kubevet"
)

func TestTypedObjectIsTakenAsClientGoSendsIt(t *testing.T) {
	var cluster kubevet.Cluster
	absent := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Immutable: new(true)}
	empty := absent.DeepCopy()
	empty.BinaryData = map[string][]byte{}
	for _, pair := range [][2]*corev1.ConfigMap{{empty, absent}, {absent, empty}} {
		if _, err := cluster.Update(pair[0], pair[1]); err != nil {
			t.Error(err)
		}
	}
	if empty.BinaryData == nil {
		t.Error("the argument was changed")
	}
	spelledOut := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": "a"}, "immutable": true, "binaryData": map[string]any{},
	}}
	if _, err := cluster.Update(spelledOut, absent); !strings.HasPrefix(causes(err), "binaryData ") {
		t.Errorf("an empty map that is sent: got %v", err)
	}
}

func TestTypedApplyIsHeldToTheRelease(t *testing.T) {
	cluster, err := kubevet.New(kubevet.Config{Release: "1.33"})
	if err != nil {
		t.Fatal(err)
	}
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "a"},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: "a"}}, HostnameOverride: new("b")},
	}
	if _, err := cluster.Apply(pod, nil, kubevet.FieldManager("a")); causes(err) != " apply.schema" || !strings.Contains(err.Error(), "added in 1.34") {
		t.Errorf("got %v", err)
	}
}

func TestZeroClusterAndNilOption(t *testing.T) {
	result, err := new(kubevet.Cluster).Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "a-"}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if stored := result.Object.(*corev1.ConfigMap); len(stored.Name) != len("a-12345") || stored.UID == "" {
		t.Errorf("got %v", stored)
	}
}

func TestAnotherGoTypeForABuiltinKindIsAWrongCall(t *testing.T) {
	_, err := new(kubevet.Cluster).Create(&metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}})
	if !strings.Contains(causes(err), "has to be a *v1.Pod or unstructured") {
		t.Errorf("got %v", err)
	}
}

func TestConvertSaysThatAVersionIsTooOld(t *testing.T) {
	old := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "batch/v1beta1", "kind": "CronJob"}}
	if _, err := new(kubevet.Cluster).Convert(old, "batch/v1"); err == nil || !strings.Contains(err.Error(), "cannot convert it") {
		t.Errorf("got %v", err)
	}
}
