package fake_test

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/internal/conformance/clients"
)

func TestDynamicClient(t *testing.T) {
	cluster := must(fake.NewCluster(kubevet.Config{}, must(clients.Load("testdata/calls.yaml")).Definition))
	widgets := cluster.Dynamic().Resource(schema.GroupVersionResource{Group: "shop.example", Version: "v1", Resource: "widgets"}).Namespace("shop")

	widget := &unstructured.Unstructured{Object: map[string]any{"metadata": map[string]string{"name": "w"}, "spec": map[string]any{"size": 3}}}
	if err := errorOf(widgets.Create(ctx, widget, create)); !apierrors.IsBadRequest(err) {
		t.Errorf("without a kind: %v", err)
	}
	widget.SetGroupVersionKind(schema.FromAPIVersionAndKind("shop.example/v1", "Widget"))
	widget = must(widgets.Create(ctx, widget, create))
	widget.Object["status"] = map[string]int{"size": 2}
	widget = must(widgets.UpdateStatus(ctx, widget, metav1.UpdateOptions{}))
	if size, _, _ := unstructured.NestedInt64(widget.Object, "status", "size"); size != 2 {
		t.Errorf("got %v", widget)
	}
	if err := widgets.Delete(ctx, "w", metav1.DeleteOptions{}, "status"); !apierrors.IsMethodNotSupported(err) || errorOf(widgets.Get(ctx, "w", get)) != nil {
		t.Errorf("a delete of the status: %v", err)
	}
}

func TestObjectsOutliveTheVersionThatWroteThem(t *testing.T) {
	definition := must(clients.Load("testdata/calls.yaml")).Definition
	widget := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "shop.example/v2", "kind": "Widget", "metadata": map[string]any{"name": "w"}}}
	client := must(fake.NewCluster(kubevet.Config{}, definition, widget)).Dynamic()
	definitions := client.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	must(definitions.Patch(ctx, definition.GetName(), types.JSONPatchType, []byte(`[{"op":"remove","path":"/spec/versions/1"}]`), metav1.PatchOptions{}))

	list, err := client.Resource(schema.GroupVersionResource{Group: "shop.example", Version: "v1", Resource: "widgets"}).List(ctx, all)
	if err != nil || len(list.Items) != 1 {
		t.Errorf("got %v, %v", list, err)
	}
}
