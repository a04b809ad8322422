package kubevet_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
)

// copyTeam labels a ConfigMap with its namespace's team, and refuses one that has none.
var copyTeam = admission.Mutating("CopyTeam", func(ctx context.Context, r *admission.Attributes) error {
	namespace, err := admission.Get[*corev1.Namespace](ctx, r, "", r.Namespace)
	switch {
	case err != nil:
		return err
	case namespace == nil || namespace.Status.Phase != corev1.NamespaceActive || namespace.Labels["team"] == "":
		return errNoTeam
	}
	metav1.SetMetaDataLabel(&r.Object.(*corev1.ConfigMap).ObjectMeta, "team", namespace.Labels["team"])
	return nil
})

var errNoTeam = errors.New("the namespace has no team")

// A oneObject is a reader that has the same answer to every question.
type oneObject struct {
	admission.Reader
	obj runtime.Object
}

func (o oneObject) Get(context.Context, schema.GroupVersionKind, string, string) (runtime.Object, error) {
	return o.obj, nil
}

func TestPluginsSeeTheOtherObjects(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Admission: admission.Plugins{copyTeam}}))
	notes := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "notes", Labels: map[string]string{"app": "web"}}}
	typed := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "default", Labels: map[string]string{"team": "shop"}}}
	literal := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": "default", "generation": 1, "labels": map[string]string{"team": "shop"}},
	}}
	changedLater := typed.DeepCopy()
	options := []kubevet.Option{kubevet.Among(changedLater), kubevet.Among(literal), kubevet.Reading(oneObject{obj: typed})}
	changedLater.Labels["team"] = "other"
	for i, others := range options {
		result, err := cluster.Create(notes, others)
		if err != nil || result.Object.(*corev1.ConfigMap).Labels["team"] != "shop" || !slices.Equal(result.Mutations, []admission.Mutation{{Plugin: "CopyTeam", Field: "metadata.labels.team"}}) {
			t.Errorf("option %d: got %+v, %v", i, result, err)
		}
	}
	if typed.Status.Phase != "" || len(notes.Labels) != 1 {
		t.Errorf("an argument has changed: %v, %v", typed, notes)
	}

	_, err := cluster.Create(notes)
	refusal, _ := errors.AsType[*kubevet.Error](err)
	if !apierrors.IsForbidden(err) || !errors.Is(err, errNoTeam) || refusal.Plugin != "CopyTeam" || refusal.Errors[0].Origin != "admission.denied" {
		t.Errorf("among no others: got %#v", err)
	}
}

func TestBadOtherObjectsAreNamed(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{Admission: admission.Plugins{copyTeam}}))
	named := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "keys"}}
	untyped := func(kind string, spec any) runtime.Object {
		return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"name": "default"}, "spec": spec}}
	}
	for want, others := range map[string]kubevet.Option{
		"other object 2 of 2: it is nil":      kubevet.Among(named, (*corev1.Pod)(nil)),
		"the Pod has no name":                 kubevet.Among(&corev1.Pod{}),
		`Secret "default/keys" twice`:         kubevet.Among(named, named),
		"Namespcae":                           kubevet.Among(untyped("Namespcae", nil)),
		`Namespace "default" cannot be read`:  kubevet.Among(untyped("Namespace", 7)),
		"needs a Reader":                      kubevet.Reading(nil),
		"the Reader has returned <nil>":       kubevet.Reading(oneObject{}),
		`Namespace "keys" is not a Namespace`: kubevet.Reading(oneObject{obj: named}),
	} {
		if _, err := cluster.Create(&corev1.ConfigMap{ObjectMeta: named.ObjectMeta}, others); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAMutatorCannotBreakTheRequest(t *testing.T) {
	for want, mutate := range map[int32]func(*admission.Attributes){
		http.StatusInternalServerError: func(r *admission.Attributes) { r.Object = (*corev1.ConfigMap)(nil) },
		http.StatusBadRequest:          func(r *admission.Attributes) { r.Object.(*corev1.ConfigMap).Namespace = "other" },
		http.StatusUnprocessableEntity: func(r *admission.Attributes) { r.Object.(*corev1.ConfigMap).Name = "No" },
	} {
		cluster := must(kubevet.New(kubevet.Config{Admission: admission.Plugins{admission.Mutating("Careless", func(_ context.Context, r *admission.Attributes) error {
			mutate(r)
			return nil
		})}}))
		_, err := cluster.Create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "notes"}})
		if refusal, ok := errors.AsType[*kubevet.Error](err); !ok || refusal.Status().Code != want {
			t.Errorf("want %d, got %v", want, err)
		}
	}
}
