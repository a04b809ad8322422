package kubevet_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/crd"
)

func mutatingWith(f func(*admission.Attributes) error) *kubevet.Cluster {
	return must(kubevet.New(kubevet.Config{Admission: admission.Plugins{
		admission.Mutating("Own", func(_ context.Context, r *admission.Attributes) error { return f(r) }),
	}}))
}

func TestAMutatorChangesACustomResource(t *testing.T) {
	const shape = `served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, color: {type: string, default: red}}}}}}`
	definitions := must(crd.New(fromYAML(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
  spec: {group: example.com, scope: Namespaced, names: {plural: widgets, kind: Widget}, versions: [{name: v1, storage: true, ` + shape + `}, {name: v2, storage: false, ` + shape + `}]}}`)))
	cluster := mutatingWith(func(r *admission.Attributes) error {
		inV2 := must(r.Content(r.Object, schema.GroupVersionKind{Group: "example.com", Version: "v2", Kind: "Widget"}))
		must(r.Replace(inV2, admission.Reference{}))
		content := r.Object.(*unstructured.Unstructured).UnstructuredContent()
		content["spec"] = map[string]any{"size": 3, "bogus": true}
		return unstructured.SetNestedField(content, r.OldObject.(*unstructured.Unstructured).GetName(), "metadata", "labels", "was")
	}).WithExtension(definitions)

	widget := fromYAML("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a, resourceVersion: '1'}, spec: {size: 1}}")
	result := must(cluster.Update(widget, widget))
	got := result.Object.(*unstructured.Unstructured)
	if text := fmt.Sprint(got.GetLabels(), got.Object["spec"]); text != "map[was:a] map[color:red size:3]" {
		t.Errorf("got %s", text)
	}
	if len(result.Mutations) != 2 || !slices.Contains(result.Mutations, admission.Mutation{Plugin: "Own", Field: "spec.size"}) {
		t.Errorf("got %v", result.Mutations)
	}
}

func TestWhatAMutatorAddsGetsItsDefaults(t *testing.T) {
	result, err := mutatingWith(func(r *admission.Attributes) error {
		spec := &r.Object.(*corev1.Pod).Spec
		spec.Containers = append(spec.Containers, corev1.Container{Name: "sidecar", Image: "proxy:1", Ports: []corev1.ContainerPort{{ContainerPort: 80}}})
		return nil
	}).Create(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web:1"}}}})
	if err != nil || result.Object.(*corev1.Pod).Spec.Containers[1].Ports[0].Protocol != corev1.ProtocolTCP {
		t.Errorf("got %v, %v", result.Object, err)
	}
}

func TestAPluginsMistakesAreNamed(t *testing.T) {
	for want, f := range map[string]func(*admission.Attributes) error{
		"a delete no Object": func(r *admission.Attributes) error {
			_, err := r.Content(r.Object, r.Kind)
			return err
		},
		"no Object to replace": func(r *admission.Attributes) error {
			_, err := r.Replace(must(r.Content(r.OldObject, r.Kind)), admission.Reference{})
			return err
		},
		"it has no code": func(*admission.Attributes) error {
			return &apierrors.StatusError{ErrStatus: metav1.Status{Message: "it has no code"}}
		},
	} {
		_, err := mutatingWith(f).Delete(configMapNamed("old"))
		if refusal, ok := errors.AsType[*kubevet.Error](err); !ok || refusal.Status().Code != http.StatusInternalServerError || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestANilRefusalRefusesNothing(t *testing.T) {
	none := admission.Func(func(context.Context, *admission.Attributes) error { return (*admission.Refusal)(nil) })
	cluster := must(kubevet.New(kubevet.Config{Admission: admission.Plugins{{Name: "None", Mutator: none, Validator: none}}}))
	if _, err := cluster.Create(configMapNamed("new")); err != nil {
		t.Error(err)
	}
}
