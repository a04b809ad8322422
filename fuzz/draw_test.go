package fuzz_test

import (
	"flag"
	"math/rand"
	"reflect"
	"slices"
	"sync"
	"testing"

	gofuzz "github.com/google/gofuzz"
	"github.com/google/gofuzz/bytesource"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apiregistrationv1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/types"
)

// A draw makes all the choices of one run of a target from the fuzzer's input.
type draw struct {
	*rand.Rand
	filler *gofuzz.Fuzzer
}

func newDraw(data []byte) draw {
	source := bytesource.New(data)
	return draw{rand.New(source), fuzz.NewFiller(0).RandSource(source)}
}

func pick[T any](d draw, choices ...T) T { return choices[d.Intn(len(choices))] }

// target runs a property on some fixed inputs, and under -fuzz on the fuzzer's.
func target(f *testing.F, inputs int, property func(draw) error) {
	for i := range inputs * *more {
		f.Add(input(i))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := property(newDraw(data)); err != nil {
			t.Fatal(err)
		}
	})
}

var more = flag.Int("more", 1, "run the targets on this many times their fixed inputs")

func input(seed int) []byte {
	data := make([]byte, 256)
	rand.New(rand.NewSource(int64(seed))).Read(data)
	return data
}

// cluster has every API on, and its gates as shipped, all on, all off, or mixed.
func (d draw) cluster(release featuregates.Release) *kubevet.Cluster {
	settings := pick(d, map[string]bool{}, allGates(), allGates(), map[string]bool{"AllBeta": false})
	for range pick(d, 0, 0, 20) {
		name := pick(d, featuregates.All()...).String()
		settings[name] = d.Intn(2) == 0
		if _, err := featuregates.New(release, settings); err != nil {
			delete(settings, name)
		}
	}
	return clusterOf(release, settings)
}

func allGates() map[string]bool { return map[string]bool{"AllAlpha": true, "AllBeta": true} }

func clusterOf(release featuregates.Release, gates map[string]bool) *kubevet.Cluster {
	if _, err := featuregates.New(release, gates); err != nil {
		gates = nil // taking a gate back has left another without one that it depends on
	}
	return must(kubevet.New(kubevet.Config{
		Release: release.String(), FeatureGates: gates, RuntimeConfig: map[string]bool{"api/all": true},
		Extension: new(crd.Set), NameSuffix: func() string { return "bcdfg" },
	}))
}

// A write is a request. Its objects are typed where their kind has a type.
type write struct {
	cluster     *kubevet.Cluster
	obj, old    runtime.Object // old is nil on create
	subresource string
}

func (w write) send(opts ...kubevet.Option) (kubevet.Result, error) {
	if w.old == nil {
		return w.cluster.Create(w.obj, opts...)
	}
	return w.cluster.Update(w.obj, w.old, append(opts, kubevet.Subresource(w.subresource))...)
}

func (w write) String() string {
	return "on " + w.cluster.Gates().Release().String() + ", subresource " + values.JSON(w.subresource) +
		"\nobject " + values.JSON(w.obj) + "\nold " + values.JSON(w.old)
}

// write starts from a recorded case, a valid object or a random one, and scrambles it.
func (d draw) write() write {
	w := pick(d, draw.recorded, draw.recorded, draw.recorded, draw.valid, draw.random)(d)
	if w.old == nil && d.Intn(2) == 0 {
		w.old = clone.Any(w.obj)
		w.subresource = pick(d, append(subresources(w.cluster, w.obj), "")...)
	}
	if w.subresource == "scale" && types.KindOf(w.obj) != nil && d.Intn(4) > 0 {
		scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: 2}}
		scale.Name = unstructuredOf(w.old).GetName()
		w.obj = scale
	}
	if w.old != nil && d.Intn(3) == 0 {
		d.scramble(w.old, w.obj)
		if reflect.TypeOf(w.obj) == reflect.TypeOf(w.old) && d.Intn(2) == 0 {
			w.obj = clone.Any(w.old)
		}
	}
	d.scramble(w.obj, w.old)
	return w
}

var recordedCases = sync.OnceValue(func() (topics [][]*cases.Case) {
	for _, topic := range must(cases.Topics("../testdata")) {
		// The cases about limits are large, and would take most of the time.
		topics = append(topics, slices.DeleteFunc(must(cases.Load("../testdata", topic)), func(c *cases.Case) bool {
			return len(values.JSON(c.Request(c.Clusters[0]))) > 8<<10
		}))
	}
	return slices.DeleteFunc(topics, func(topic []*cases.Case) bool { return len(topic) == 0 })
})

func (d draw) recorded() write {
	c := pick(d, pick(d, recordedCases()...)...)
	request := c.Request(pick(d, c.Clusters...))
	w := write{
		cluster: d.cluster(must(featuregates.ParseRelease(request.Release))),
		obj:     typed(request.Object), old: typed(request.OldObject), subresource: request.Subresource,
	}
	for _, definition := range request.Definitions {
		w.cluster = w.cluster.WithExtension(must(crd.New(&unstructured.Unstructured{Object: definition})))
	}
	return w
}

// valid makes its objects with every gate on, whatever the cluster that they go to has.
func (d draw) valid() write {
	release := pick(d, featuregates.Releases()...)
	open := clusterOf(release, allGates())
	g := fuzz.NewGenerator(open, d.Int63())
	kind := pick(d, open.API().Resources()...).GroupVersionKind()
	obj, err := g.Valid(kind)
	if err != nil { // a kind that is not stored, or not supported
		return d.random()
	}
	w := write{cluster: d.cluster(release), obj: obj}
	if stored, err := open.Create(obj); err == nil && d.Intn(2) == 0 {
		w.old = stored.Object
		if open.API().Subresource(kind, "status") == nil && d.Intn(2) == 0 {
			w.obj, w.subresource = must(g.ValidStatus(w.old)), "status"
		} else {
			w.obj = must(g.Mutate(w.old))
		}
	}
	return w
}

func (d draw) random() write {
	w := write{cluster: d.cluster(pick(d, featuregates.Releases()...))}
	kind := pick(d, w.cluster.API().Resources()...).GroupVersionKind()
	fill := func() runtime.Object {
		obj := newObject(kind)
		if obj == nil {
			obj = pick(d, types.Kinds()...).New()
		}
		d.filler.Fuzz(obj)
		return obj
	}
	if w.obj = fill(); d.Intn(2) == 0 {
		w.old, w.subresource = fill(), pick(d, append(subresources(w.cluster, w.obj), "")...)
		for _, obj := range []runtime.Object{w.obj, w.old} { // or the update ends before any rule
			meta := metaOf(obj)
			meta.Name, meta.Namespace, meta.UID, meta.ResourceVersion = "web", "", "", ""
		}
	}
	return w
}

func subresources(cluster *kubevet.Cluster, obj runtime.Object) []string {
	kind := obj.GetObjectKind().GroupVersionKind()
	if builtin := types.KindOf(obj); builtin != nil {
		kind = builtin.GroupVersionKind()
	}
	resource, err := cluster.API().Resource(kind)
	if err != nil {
		return []string{"status", "scale"}
	}
	return slices.DeleteFunc(slices.Clone(resource.Subresources()), func(name string) bool {
		return slices.Contains([]string{"attach", "exec", "log", "portforward", "proxy"}, name)
	})
}

func newObject(kind schema.GroupVersionKind) runtime.Object {
	switch builtin := types.KindNamed(kind); {
	case builtin != nil:
		return builtin.New()
	case kind.Kind == "Scale":
		return new(autoscalingv1.Scale)
	case kind.Kind == "CustomResourceDefinition":
		return new(apiextensionsv1.CustomResourceDefinition)
	case kind.Kind == "APIService":
		return new(apiregistrationv1.APIService)
	}
	return nil
}

// typed returns a copy of content, as its Go type if it has one and fits it.
func typed(content map[string]any) runtime.Object {
	if content == nil {
		return nil
	}
	loose := &unstructured.Unstructured{Object: clone.Any(content)}
	obj := newObject(loose.GroupVersionKind())
	if obj == nil || runtime.DefaultUnstructuredConverter.FromUnstructured(loose.Object, obj) != nil {
		return loose
	}
	return obj
}

// unstructuredOf returns an empty object for one that JSON cannot express.
func unstructuredOf(obj runtime.Object) *unstructured.Unstructured {
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(clone.Any(obj))
	loose := &unstructured.Unstructured{Object: content}
	if kind := types.KindOf(obj); kind != nil {
		loose.SetGroupVersionKind(kind.GroupVersionKind())
	}
	return loose
}
