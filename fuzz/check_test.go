package fuzz_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	gofuzz "github.com/google/gofuzz"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/internal/clone"
)

// report is a fuzz.T that keeps the failures.
type report []string

func (*report) Helper()                             {}
func (*report) Logf(string, ...any)                 {}
func (r *report) Errorf(format string, args ...any) { *r = append(*r, fmt.Sprintf(format, args...)) }

// A Box is a sound kind around any spec.
type Box[S any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`
	Spec              S `json:"spec"`
}

func (b *Box[S]) DeepCopyObject() runtime.Object { return clone.Any(b) }

type (
	sizes  struct{ Small, Large []int32 }
	small  struct{ Small []int32 }
	hidden struct {
		Secret string `json:"-"`
	}
	opaque  struct{ Value any }
	shallow struct{ Box[sizes] }
	hub     struct{ Box[small] }
	spoke   struct{ Box[sizes] }
)

func (s *shallow) DeepCopyObject() runtime.Object {
	c := clone.Any(s)
	c.Spec = s.Spec
	return c
}

func (*hub) Hub() {}

func (s *spoke) ConvertTo(to interface{ Hub() }) error {
	to.(*hub).ObjectMeta, to.(*hub).Spec.Small = s.ObjectMeta, s.Spec.Small
	return nil
}

func (s *spoke) ConvertFrom(from interface{ Hub() }) error {
	s.ObjectMeta, s.Spec.Small = from.(*hub).ObjectMeta, from.(*hub).Spec.Small
	return nil
}

func boxKind(version int) schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: "example.com", Version: fmt.Sprint("v", version), Kind: "Box"}
}

func schemeOf(versions ...runtime.Object) *runtime.Scheme {
	scheme := runtime.NewScheme()
	for i, obj := range versions {
		scheme.AddKnownTypeWithName(boxKind(i+1), obj)
	}
	return scheme
}

// lossy has conversions that lose v2's Large, which v1 cannot hold.
func lossy() *runtime.Scheme {
	scheme := schemeOf(&Box[small]{}, &Box[sizes]{})
	_ = scheme.AddConversionFunc(&Box[small]{}, &Box[sizes]{}, func(in, out any, _ conversion.Scope) error {
		out.(*Box[sizes]).ObjectMeta, out.(*Box[sizes]).Spec.Small = in.(*Box[small]).ObjectMeta, in.(*Box[small]).Spec.Small
		return nil
	})
	_ = scheme.AddConversionFunc(&Box[sizes]{}, &Box[small]{}, func(in, out any, _ conversion.Scope) error {
		out.(*Box[small]).ObjectMeta, out.(*Box[small]).Spec.Small = in.(*Box[sizes]).ObjectMeta, in.(*Box[sizes]).Spec.Small
		return nil
	})
	return scheme
}

type nested[S any] struct {
	List   []*S         `json:"list"`
	ByName map[string]S `json:"byName"`
}

// nestedLosses has a v2 that cannot hold the Large of the items in its hub's list and map.
func nestedLosses() *runtime.Scheme {
	hub, spoke := &Box[nested[sizes]]{}, &Box[nested[small]]{}
	scheme := schemeOf(hub, spoke)
	throughJSON := func(in, out any, _ conversion.Scope) error { return json.Unmarshal(must(json.Marshal(in)), out) }
	_ = scheme.AddConversionFunc(hub, spoke, throughJSON)
	_ = scheme.AddConversionFunc(spoke, hub, throughJSON)
	return scheme
}

func defaultedBy(setDefaults func(*sizes)) *runtime.Scheme {
	scheme := schemeOf(&Box[sizes]{})
	scheme.AddTypeDefaultingFunc(&Box[sizes]{}, func(obj any) { setDefaults(&obj.(*Box[sizes]).Spec) })
	return scheme
}

func TestChecksFindFaults(t *testing.T) {
	const lost = `v2 Box: to the hub and back: spec.Large was \[0\], and is null\nseed \d+; .* {"spec":{"Small":null,"Large":\[0\]}}$`
	const lostByV1 = `v1 Box: from the hub and back: spec.Large was \[0\], and is null; if v1 is meant to lose this field of v2, .*fuzz.Loses`
	fillAny := fuzz.Fill(func(o *opaque, c gofuzz.Continue) { o.Value = c.RandString() })
	for name, test := range map[string]struct {
		check  func(fuzz.T, *runtime.Scheme, ...fuzz.Option)
		scheme *runtime.Scheme
		opts   []fuzz.Option
		want   []string
	}{
		"sound":                {fuzz.CheckScheme, schemeOf(&Box[sizes]{}), nil, nil},
		"not encoded":          {fuzz.CheckRoundTrips, schemeOf(&Box[hidden]{}), nil, []string{`JSON round trip: spec.Secret was "a", and is ""`, "YAML", "CBOR"}},
		"shallow copy":         {fuzz.CheckDeepCopies, schemeOf(&shallow{}), nil, []string{`deep copy: spec.\w+ is the same memory`}},
		"lossy conversion":     {fuzz.CheckConversions, lossy(), nil, []string{lost}},
		"the other hub":        {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Hubs(boxKind(2))}, []string{lostByV1}},
		"declared loss":        {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Hubs(boxKind(2)), fuzz.Loses(boxKind(1), "spec.Large")}, nil},
		"declared, to the hub": {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Loses(boxKind(2), "spec.Large")}, nil},
		"another loss":         {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Hubs(boxKind(2)), fuzz.Loses(boxKind(1), "spec.Small")}, []string{lostByV1}},
		"loss of no field":     {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Loses(boxKind(2), "spec.Huge")}, []string{"no field"}},
		"loss of the hub":      {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Loses(boxKind(1), "spec.Small")}, []string{"names the hub"}},
		"nested loss":          {fuzz.CheckConversions, nestedLosses(), []fuzz.Option{fuzz.Loses(boxKind(2), "spec.byName.Large")}, []string{`from the hub and back: spec.list\[0\].Large was`}},
		"nested, declared":     {fuzz.CheckConversions, nestedLosses(), []fuzz.Option{fuzz.Loses(boxKind(2), "spec.byName[].Large", "spec.list[0].Large")}, nil},
		"skipped":              {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Skip(boxKind(2))}, nil},
		"not chosen":           {fuzz.CheckConversions, lossy(), []fuzz.Option{fuzz.Only(boxKind(1))}, nil},
		"lossy methods":        {fuzz.CheckConversions, schemeOf(&spoke{}, &hub{}), nil, []string{strings.Replace(lost, "v2", "v1", 1)}},
		"no conversion":        {fuzz.CheckConversions, schemeOf(&Box[small]{}, &Box[sizes]{}), nil, []string{"converting to example.com/v1", "converting from example.com/v1"}},
		"growing default":      {fuzz.CheckDefaults, defaultedBy(func(s *sizes) { s.Small = append(s.Small, 1) }), nil, []string{`spec.Small was \[1\], and is \[1,1\]`}},
		"panicking default":    {fuzz.CheckDefaults, defaultedBy(func(s *sizes) { s.Small[0] = 1 }), nil, []string{"panic: .*out of range"}},
		"interface":            {fuzz.CheckScheme, schemeOf(&Box[opaque]{}), nil, []string{"cannot be filled"}},
		"interface and func":   {fuzz.CheckScheme, schemeOf(&Box[opaque]{}), []fuzz.Option{fillAny}, nil},
		"empty scheme":         {fuzz.CheckScheme, schemeOf(), nil, []string{"no kind to check"}},
		"nil scheme":           {fuzz.CheckScheme, nil, nil, []string{"is nil"}},
		"misspelled kind":      {fuzz.CheckScheme, lossy(), []fuzz.Option{fuzz.Skip(boxKind(3))}, []string{"not in the scheme"}},
		"no runs":              {fuzz.CheckScheme, lossy(), []fuzz.Option{fuzz.Runs(0)}, []string{"check nothing"}},
		"client-go":            {fuzz.CheckConversions, clientscheme.Scheme, nil, nil},
	} {
		var got report
		test.check(&got, test.scheme, test.opts...)
		if !slices.EqualFunc(got, test.want, func(got, want string) bool { return regexp.MustCompile(want).MatchString(got) }) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSeedBringsAFailureBack(t *testing.T) {
	var first, again report
	fuzz.CheckConversions(&first, lossy(), fuzz.Seed(100))
	var seed int64
	_, rest, _ := strings.Cut(strings.Join(first, ""), "\n")
	must(fmt.Sscanf(rest, "seed %d", &seed))
	if fuzz.CheckConversions(&again, lossy(), fuzz.Seed(seed), fuzz.Runs(1)); !slices.Equal(first, again) {
		t.Errorf("first %q, and then %q", first, again)
	}
}

func TestFuzzTakesAnyInput(t *testing.T) {
	if empty, some := fuzz.Fuzz(nil), fuzz.Fuzz(input(1)); empty != 0 || some != 1 {
		t.Errorf("got %d and %d, want 0 and 1", empty, some)
	}
}

func TestFuzzSchemePanicsOnAFailure(t *testing.T) {
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, "spec.Large was [0]") {
			t.Errorf("the panic is %s", text)
		}
	}()
	for i := range 50 {
		if got := fuzz.FuzzScheme(lossy(), input(i)); got != 1 {
			t.Errorf("got %d", got)
		}
	}
}
