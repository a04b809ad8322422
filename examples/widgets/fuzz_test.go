package widgets_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/fuzz"
)

func newScheme(t *testing.T) *runtime.Scheme {
	scheme := runtime.NewScheme()
	if err := widgets.Kind.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	return scheme
}

// A Crate has the loosely typed fields that a kind of one's own may have, and no built-in one does.
type Crate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Settings json.RawMessage              `json:"settings,omitempty"`
	Content  *unstructured.Unstructured   `json:"content,omitempty"`
	Tags     *[]string                    `json:"tags,omitempty"`
	Parts    map[string]*map[string]int32 `json:"parts,omitempty"`
}

func (*Crate) DeepCopyObject() runtime.Object { panic("a round trip makes no copy") }

func TestLooselyTypedFields(t *testing.T) {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(widgets.GroupVersion, &Crate{})
	fuzz.CheckRoundTrips(t, scheme, fuzz.Runs(200))
}

type recorder struct {
	*testing.T
	failures string
}

func (r *recorder) Errorf(format string, args ...any) { r.failures += fmt.Sprintf(format, args...) }

func TestMistakesAreNamed(t *testing.T) {
	r := &recorder{T: t}
	if fuzz.CheckScheme(r, newScheme(t), nil, fuzz.Fill(func(*widgets.WidgetSpec) {})); !strings.Contains(r.failures, "got a func(*widgets.WidgetSpec)") {
		t.Errorf("a fill function without a gofuzz.Continue: %s", r.failures)
	}
	g := fuzz.NewGenerator(nil, 1)
	if _, err := g.Mutate(&widgets.Widget{}); err == nil || !strings.Contains(err.Error(), "NewFiller") {
		t.Errorf("a generator on a type of one's own: %v", err)
	}
	settings := &unstructured.Unstructured{Object: map[string]any{"data": map[string]string{"a": "b"}}}
	settings.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("ConfigMap"))
	if _, err := g.Mutate(settings); err != nil {
		t.Errorf("an object that holds a map of strings: %v", err)
	}
}
