package merge_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/openapi/merge"
	"github.com/kubevet/kubevet/types"
)

var newest = must(merge.New(featuregates.Newest))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func object(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	return must(obj, obj.UnmarshalJSON(must(yaml.YAMLToJSON([]byte(text)))))
}

func ExampleSchema_Compare() {
	before := &corev1.Service{Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80}, {Name: "dns", Port: 53}}}}
	after := &corev1.Service{Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "https", Port: 443}, {Name: "web", Port: 80}}}}

	schema, _ := merge.New(featuregates.Newest)
	differences, _ := schema.Compare(before, after)
	fmt.Println("added", differences.Added)
	fmt.Println("modified", differences.Modified)
	fmt.Println("removed", differences.Removed)
	// Output:
	// added [spec.ports[port=443,protocol="TCP"]]
	// modified [spec.ports[port=80,protocol="TCP"].name]
	// removed [spec.ports[port=53,protocol="TCP"]]
}

func TestMergeKeepsTheFormOfItsBase(t *testing.T) {
	base := &corev1.Service{Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 80}}, ExternalIPs: []string{"192.0.2.1"}}}
	overlay := object("{apiVersion: v1, kind: Service, spec: {ports: [{port: 80, name: http}, {port: 53}], externalIPs: [192.0.2.2]}}")
	want := corev1.ServiceSpec{Ports: []corev1.ServicePort{{Name: "http", Port: 80}, {Port: 53}}, ExternalIPs: []string{"192.0.2.2"}}
	if diff := cmp.Diff(want, must(newest.Merge(base, overlay)).(*corev1.Service).Spec); diff != "" {
		t.Error(diff)
	}
}

func TestCompareLeavesOutUnsetKeys(t *testing.T) {
	const claim = "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, status: {devices: [%s]}}"
	const whole, share = "{driver: d, pool: p, device: a}", "{driver: d, pool: p, device: a, shareID: s}"
	got := must(newest.Compare(object(fmt.Sprintf(claim, share)), object(fmt.Sprintf(claim, whole+","+share))))
	if diff := cmp.Diff(merge.Differences{Added: []string{`status.devices[device="a",driver="d",pool="p"]`}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCompareRefuses(t *testing.T) {
	for want, other := range map[string]runtime.Object{
		"is nil":          (*corev1.Service)(nil),
		"the other a Pod": &corev1.Pod{},
		"no merge schema": object("{apiVersion: apps.example.com/v1, kind: Deployment}"),
		"spec.colour":     object("{apiVersion: v1, kind: Service, spec: {colour: red}}"),
	} {
		if _, err := newest.Compare(&corev1.Service{}, other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// TestV4AgreesWithV6 merges and compares random objects of every kind with the
// public parser, and with the schema that apply uses.
func TestV4AgreesWithV6(t *testing.T) {
	model := apimodel.For(featuregates.Newest)
	parser, g := must(newest.Parser()), generator{rand.New(rand.NewPCG(1, 2)), model}
	for _, resource := range types.Resources(featuregates.Newest) {
		kind := resource.GroupVersionKind()
		name := apimodel.NameOf(kind)
		v4, v6 := parser.Type(name), must(model.MergeType(name))
		for range 20 {
			a, b := g.value(apimodel.Type(name), 0).(map[string]any), g.value(apimodel.Type(name), 0).(map[string]any)
			for _, content := range []map[string]any{a, b} {
				(&unstructured.Unstructured{Object: content}).SetGroupVersionKind(kind)
			}
			a6, b6 := must(v6.FromUnstructured(a, typed.AllowDuplicates)), must(v6.FromUnstructured(b, typed.AllowDuplicates))
			a4, b4 := must(v4.FromUnstructured(a)), must(v4.FromUnstructured(b))

			want, got := must(a6.Compare(b6)).String(), must(a4.Compare(b4)).String()
			if diff := cmp.Diff(lineSet(want), lineSet(got)); diff != "" {
				t.Fatalf("%s: comparisons differ (-v6 +v4):\n%s", kind, diff)
			}
			merged := must(newest.Merge(&unstructured.Unstructured{Object: a}, &unstructured.Unstructured{Object: b}))
			if diff := cmp.Diff(must(a6.Merge(b6)).AsValue().Unstructured(), any(merged.(*unstructured.Unstructured).Object)); diff != "" {
				t.Fatalf("%s: merges differ (-v6 +v4):\n%s", kind, diff)
			}
		}
	}
}

// lineSet returns the paths of a printed comparison, each with its heading.
func lineSet(comparison string) map[string]bool {
	lines, heading := map[string]bool{}, ""
	for line := range strings.Lines(strings.ReplaceAll(comparison, `,shareID="<unset>"`, "")) {
		if strings.HasPrefix(line, "- ") {
			heading = line
		} else {
			lines[heading+line] = true
		}
	}
	return lines
}

// A generator draws from few values, so that two objects have much in common.
type generator struct {
	*rand.Rand
	model *apimodel.Model
}

func (g generator) value(t apimodel.Type, depth int) any {
	switch typ, _ := t.Primitive(); {
	case t.IsList():
		return g.list(apimodel.Field{Type: t}, depth)
	case t.IsMap():
		return map[string]any{fmt.Sprint("key", g.IntN(2)): g.value(t.Elem(), depth+1)}
	case t.IsReference():
		return g.object(g.model.Definition(string(t)), depth)
	case typ == "boolean":
		return g.IntN(2) == 0
	case typ == "integer" || typ == "number":
		return g.Int64N(2)
	}
	return fmt.Sprint("text", g.IntN(2))
}

func (g generator) object(d *apimodel.Definition, depth int) any {
	if d.Type != apimodel.Object {
		return g.value(d.Type, depth)
	}
	object := map[string]any{}
	for _, f := range d.Fields {
		if chosen := g.IntN(depth+2) < 2 && depth < 7; chosen && f.Type.IsList() {
			object[f.Name] = g.list(f, depth)
		} else if chosen {
			object[f.Name] = g.value(f.Type, depth+1)
		}
	}
	return object
}

// list gives each item its own first key, or its own value, and shuffles them.
func (g generator) list(f apimodel.Field, depth int) any {
	items, key := []any{}, f.PatchMergeKey
	if f.ListMapKeys != nil {
		key = f.ListMapKeys[0]
	}
	for _, id := range g.Perm(3)[:g.IntN(3)] {
		item := g.value(f.Type.Elem(), depth+1)
		object, isObject := item.(map[string]any)
		if key != "" && isObject {
			object[key] = distinct(g.value(g.model.Definition(string(f.Type.Elem())).Lookup(key).Type, 0), id)
		} else if !isObject {
			item = distinct(item, id)
		}
		items = append(items, item)
	}
	return items
}

func distinct(like any, id int) any {
	switch like.(type) {
	case int64:
		return int64(id)
	case string:
		return fmt.Sprint("id", id)
	}
	return like
}
