package kubevet_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/rest"
)

func fromYAML(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	must(0, obj.UnmarshalJSON(must(yaml.YAMLToJSON([]byte(text)))))
	return obj
}

func configMapNamed(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

// listing returns a cluster whose plugin lists ConfigMaps, and makes nothing of an error.
func listing(release string, seen *[]*corev1.ConfigMap) *kubevet.Cluster {
	return must(kubevet.New(kubevet.Config{Release: release, Admission: admission.Plugins{admission.Validating("List", func(ctx context.Context, r *admission.Attributes) error {
		*seen, _ = admission.List[*corev1.ConfigMap](ctx, r, "")
		return nil
	})}}))
}

func TestAmongAddsUpAndKeepsItsIndexes(t *testing.T) {
	var seen []*corev1.ConfigMap
	older, newer := listing("1.31", &seen), listing("", &seen)
	a, b := kubevet.Among(configMapNamed("a")), kubevet.Among(configMapNamed("b"))
	first := map[int]*corev1.ConfigMap{}
	for range 2 {
		for i, c := range []struct {
			cluster *kubevet.Cluster
			opts    []kubevet.Option
			want    int
		}{{older, []kubevet.Option{b}, 1}, {newer, []kubevet.Option{b}, 1}, {newer, []kubevet.Option{a, b}, 2}, {newer, []kubevet.Option{b, a, b}, 2}} {
			if must(c.cluster.Create(configMapNamed("new"), c.opts...)); len(seen) != c.want {
				t.Fatalf("call %d sees %v", i, seen)
			}
			if first[i] != nil && first[i] != seen[0] {
				t.Errorf("call %d has read the objects again", i)
			}
			first[i] = seen[0]
		}
	}
}

type failingReader struct {
	admission.Reader
	objects []runtime.Object
	err     error
}

func (f failingReader) List(context.Context, schema.GroupVersionKind, string) ([]runtime.Object, error) {
	return f.objects, f.err
}

func TestMistakesInTheOtherObjectsAreNoRefusals(t *testing.T) {
	cluster, errDown := listing("1.31", new([]*corev1.ConfigMap)), errors.New("the store is down")
	among := func(text string) []kubevet.Option { return []kubevet.Option{kubevet.Among(fromYAML(text))} }
	unreadable := fromYAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: 3}")
	for want, opts := range map[string][]kubevet.Option{
		"spec.validation: unknown field":    among("{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: a}, spec: {validation: []}}"),
		"metadata.namspace: unknown field":  among("{apiVersion: v1, kind: LimitRange, metadata: {name: a, namspace: shop}}"),
		`Namespace "a" cannot be read`:      among("{apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {a: true}}}"),
		"Config.Extension":                  among("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}"),
		`ConfigMap "default/a" twice`:       {kubevet.Among(configMapNamed("a")), kubevet.Among(configMapNamed("a"))},
		"cannot also have Among":            {kubevet.Among(), kubevet.Reading(failingReader{})},
		"a second Reading":                  {kubevet.Reading(failingReader{}), kubevet.Reading(failingReader{})},
		`ConfigMap "a" cannot be read: dat`: {kubevet.Reading(failingReader{objects: []runtime.Object{unreadable}})},
		errDown.Error():                     {kubevet.Reading(failingReader{err: errDown})},
	} {
		_, ofCreate := cluster.Create(configMapNamed("new"), opts...)
		_, ofDelete := cluster.Delete(configMapNamed("old"), opts...)
		for _, err := range []error{ofCreate, ofDelete} {
			_, refused := errors.AsType[*kubevet.Error](err)
			if err == nil || refused || kubevet.IsUnknownKind(err) || !strings.Contains(err.Error(), want) || errors.Is(err, errDown) != (want == errDown.Error()) {
				t.Errorf("want %q, got %T %v", want, err, err)
			}
		}
	}
	if _, err := cluster.Create(configMapNamed("new"), among("{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostnameOverride: b}}")...); err != nil {
		t.Errorf("a field of a later release: %v", err)
	}
}

func TestOtherObjectsNeedAdmission(t *testing.T) {
	empty := must(kubevet.New(kubevet.Config{Admission: admission.Plugins(nil)}))
	for _, others := range []kubevet.Option{kubevet.Among(), kubevet.Reading(failingReader{})} {
		if _, err := new(kubevet.Cluster).Create(configMapNamed("new"), others); err == nil || !strings.Contains(err.Error(), "set Config.Admission") {
			t.Errorf("without admission: got %v", err)
		}
		if _, err := empty.Create(configMapNamed("new"), others); err != nil {
			t.Errorf("with an empty chain: got %v", err)
		}
	}
}

// This is how the review command passes its stored objects.
func TestStoredObjectsMayHaveUnknownFields(t *testing.T) {
	cluster := listing("", new([]*corev1.ConfigMap))
	for field, readable := range map[string]bool{"bogus": true, "data": false} {
		stored := must((*rest.Pipeline)(cluster).Hold([]runtime.Object{fromYAML("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, " + field + ": 3}")}, false))
		_, err := cluster.Create(configMapNamed("new"), kubevet.Reading(stored))
		if _, refused := errors.AsType[*kubevet.Error](err); refused || readable != (err == nil) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}
