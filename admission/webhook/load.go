package webhook

import (
	"errors"
	"fmt"
	"os"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/documents"
)

// Load returns the webhook configurations in some YAML or JSON files, such as kubebuilder's
// config/webhook/manifests.yaml, for kubevet.Among or a fake. Other objects are passed over.
// It is an error if a file has none, or has one that the newest release would refuse.
func Load(files ...string) (configurations []runtime.Object, _ error) {
	if len(files) == 0 {
		return nil, errors.New("webhook: Load needs a file")
	}
	for _, name := range files {
		found, err := load(name)
		if err != nil {
			return nil, fmt.Errorf("webhook: %s: %w", name, err)
		} else if len(found) == 0 {
			return nil, fmt.Errorf("webhook: %s holds no %s or %s", name, mutatingKind, validatingKind)
		}
		configurations = append(configurations, found...)
	}
	return configurations, nil
}

func load(name string) (configurations []runtime.Object, _ error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder; name a file in it, such as manifests.yaml")
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	values, err := documents.Parse(data)
	for i := 0; err == nil && i < len(values); i++ {
		configurations, err = collect(configurations, values[i])
	}
	return configurations, err
}

// collect appends a document if it was meant to be a configuration.
func collect(configurations []runtime.Object, document any) ([]runtime.Object, error) {
	content, _ := document.(map[string]any)
	obj := &unstructured.Unstructured{Object: content}
	group := obj.GroupVersionKind().Group
	if kind := obj.GetKind(); kind != mutatingKind && kind != validatingKind && (content["webhooks"] == nil || group != "" && group != registrationv1.GroupName) {
		return configurations, nil
	}
	// A misspelt field would otherwise leave a webhook that is never called.
	var newest kubevet.Cluster
	if _, err := newest.Create(obj, kubevet.UnknownFields(kubevet.Strict)); err != nil {
		return nil, err
	}
	typed := newest.Registry().NewTyped(obj.GroupVersionKind())
	return append(configurations, typed), runtime.DefaultUnstructuredConverter.FromUnstructured(content, typed)
}
