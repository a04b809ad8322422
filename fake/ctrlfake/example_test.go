package ctrlfake_test

import (
	"context"
	"fmt"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/internal/conformance/clients"
)

func ExampleBuild() {
	definition := &unstructured.Unstructured{}
	if err := yaml.Unmarshal(widgetsYAML, definition); err != nil { // as controller-gen writes it
		log.Fatal(err)
	}
	builder := clientfake.NewClientBuilder().WithScheme(scheme).WithObjects(definition)
	c, err := ctrlfake.Build(kubevet.Config{}, builder)
	if err != nil {
		log.Fatal(err)
	}
	widget := &Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "w"}, Spec: WidgetSpec{Colour: "red"}}
	fmt.Println(c.Create(ctx, widget), widget.Spec.Size, widget.Generation) // the definition's default

	stale := *widget
	widget.Status.Size = 1
	fmt.Println(c.Status().Update(ctx, widget), apierrors.IsConflict(c.Update(ctx, &stale)))

	widget.Spec.Colour = "blue" // against the definition's rule
	fmt.Println(apierrors.IsInvalid(c.Update(ctx, widget)))
	// Output:
	// <nil> 1 1
	// <nil> true
	// true
}

var (
	ctx              = context.Background()
	widgetDefinition = must(clients.Load("../testdata/calls.yaml")).Definition
	widgetsYAML      = must(yaml.Marshal(widgetDefinition))
	scheme           = func() *runtime.Scheme {
		s := runtime.NewScheme()
		s.AddKnownTypes(schema.GroupVersion{Group: "shop.example", Version: "v1"}, &Widget{}, &WidgetList{})
		return must(s, clientscheme.AddToScheme(s))
	}()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              WidgetSpec `json:"spec"`
	Status            struct {
		Size int `json:"size,omitempty"`
	} `json:"status"`
}

type WidgetSpec struct {
	Size   int    `json:"size,omitempty"`
	Colour string `json:"colour,omitempty"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Widget `json:"items"`
}

func (w *Widget) DeepCopyObject() runtime.Object {
	copied := *w
	w.DeepCopyInto(&copied.ObjectMeta)
	return &copied
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	copied := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		copied.Items = append(copied.Items, *l.Items[i].DeepCopyObject().(*Widget))
	}
	return copied
}
