package webhook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/kubevet/kubevet"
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
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder; name a file in it, such as manifests.yaml")
	}
	decoder := utilyaml.NewYAMLOrJSONDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), 4096)
	for n := 1; ; n++ {
		var text json.RawMessage
		var document any
		if err = decoder.Decode(&text); errors.Is(err, io.EOF) {
			return configurations, nil
		} else if err == nil && len(text) > 0 {
			err = utiljson.Unmarshal(text, &document)
		}
		if err == nil {
			configurations, err = collect(configurations, document)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", n, err)
		}
	}
}

// collect appends a document if it was meant to be a configuration, or those among its items if it is a list.
func collect(configurations []runtime.Object, document any) (_ []runtime.Object, err error) {
	content, _ := document.(map[string]any)
	obj := &unstructured.Unstructured{Object: content}
	if items, ok := content["items"].([]any); ok && strings.HasSuffix(obj.GetKind(), "List") {
		for i := 0; err == nil && i < len(items); i++ {
			configurations, err = collect(configurations, items[i])
		}
		return configurations, err
	}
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
