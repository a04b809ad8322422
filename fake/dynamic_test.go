package fake_test

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/internal/scenario"
)

func TestDynamicClient(t *testing.T) {
	cluster := must(fake.NewCluster(kubevet.Config{}, must(scenario.Load("testdata/scenario.yaml")).Definition))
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
