package kubevet_test

import (
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"

	"github.com/kubevet/kubevet"
)

// Clients take a branch by these texts, which libraries export or build.
func TestWordingsThatClientsMatch(t *testing.T) {
	var cluster kubevet.Cluster
	errorOf := func(_ kubevet.Result, err error) error { return err }
	stale, unknown, strict := storedSettings(), flowObject("v1 ConfigMap", "colour: red"), kubevet.UnknownFields(kubevet.Strict)
	stale.ResourceVersion = "6"
	strictText := runtime.NewStrictDecodingError([]error{errors.New(`unknown field "colour"`)}).Error()
	for name, c := range map[string]struct {
		err  error
		want string
	}{
		"stale update":           {errorOf(cluster.Update(stale, storedSettings())), `configmaps "settings": ` + genericregistry.OptimisticLockErrorMsg},
		"stale patch":            {errorOf(cluster.Patch(storedSettings(), types.MergePatchType, []byte(`{"metadata": {"resourceVersion": "6"}}`))), genericregistry.OptimisticLockErrorMsg},
		"strict create":          {errorOf(cluster.Create(unknown, strict)), strictText},
		"strict merge patch":     {errorOf(cluster.Patch(stale, types.MergePatchType, []byte(`{"colour": "red"}`), strict)), strictText},
		"strict strategic patch": {errorOf(cluster.Patch(stale, types.StrategicMergePatchType, []byte(`{"colour": "red"}`), strict)), strictText},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q in it", name, c.err, c.want)
		}
	}
}

// The codes are those of kube-apiserver 1.34 and 1.37.
func TestAppliesThatHaveNowhereToGo(t *testing.T) {
	var cluster kubevet.Cluster
	manager, status := kubevet.FieldManager("m"), kubevet.Subresource("status")
	for name, want := range map[string]string{"": "405 apply.name", "a/b": "404 apply.name", "..": "400 apply.name"} {
		if got := answerOf(cluster.Apply(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}, nil, manager)); got != want {
			t.Errorf("the name %q: got %s, want %s", name, got, want)
		}
	}
	if got := answerOf(cluster.Apply(podWith(corev1.Container{}), nil, manager, status)); got != "404 request.subresource" {
		t.Errorf("the status of a missing Pod: got %s", got)
	}
	if got := answerOf(cluster.Apply(webService(nil), nil, manager, status)); got != "<nil>" {
		t.Errorf("the status of a missing Service, which creates it: got %s", got)
	}
}
