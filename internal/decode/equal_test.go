package decode

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	fuzz "github.com/google/gofuzz"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet/featuregates"
)

// tree has the shapes that the sampled kinds lack.
type tree struct {
	Children []tree           `json:"children"`
	ByName   map[string]*tree `json:"byName"`
	Weight   *float64         `json:"weight"`
	Count    uint16           `json:"count"`
	Timeout  metav1.Duration  `json:"timeout"`
	Hidden   string           `json:"-"`
	Untagged string
}

// oddValues stand in for any value.
var oddValues = []any{
	nil, true, "", "text", "5", " 5Gi ", "5Gi\n", "AAEC", "AAE", "a\xffb", "2024-01-02T03:04:05+01:00", "2024-01-02T03:04:05.123456Z",
	int64(0), int64(-1), int64(math.MaxInt32), int64(math.MaxInt32 + 1), int64(math.MinInt64),
	3.0, 0.5, 1e18, 1e19, 1e30, math.Pow(2, 63), math.Pow(2, 53) + 2, math.Inf(1),
	json.Number("7"), json.Number("7.0"), json.Number("1e3"), 7, uint64(math.MaxUint64), float32(2), []byte("ab"),
	[]any{}, []any(nil), []any{nil}, []any{int64(1), int64(255)}, []any{int64(256)}, []any{"a"}, []string{"a"},
	map[string]any{}, map[string]any(nil), map[string]any{"name": nil}, map[string]any{"name": "<a>"}, map[string]string{"name": "1"},
	make(chan int),
}

func TestUnstructuredEqualsTheServersDecoder(t *testing.T) {
	samples := []any{
		corev1.Pod{}, corev1.Secret{}, corev1.Service{}, corev1.Node{}, corev1.ResourceQuota{}, appsv1.StatefulSet{},
		appsv1.ControllerRevision{}, autoscalingv2.HorizontalPodAutoscaler{}, certificatesv1.CertificateSigningRequest{},
		eventsv1.Event{}, resourcev1.ResourceClaim{}, resourcev1.ResourceSlice{}, tree{},
	}
	for _, sample := range samples {
		goType := reflect.TypeOf(sample)
		t.Run(goType.Name(), func(t *testing.T) {
			filler, random, refused := newFiller(), rand.New(rand.NewPCG(1, 2)), 0
			const rounds = 400
			for round := range rounds {
				filled := reflect.New(goType).Interface()
				filler.Fuzz(filled)
				content := contentOf(t, filled)
				for range round % 3 {
					mutate(random, content)
				}
				if !agree(t, goType, content) {
					refused++
				}
			}
			if refused < rounds/10 || refused > rounds*9/10 {
				t.Errorf("%d of %d inputs were refused; the test needs both outcomes", refused, rounds)
			}
		})
	}
}

func TestEveryOddValueInEveryShape(t *testing.T) {
	type shapes struct {
		Text     string
		Bool     *bool
		Int32    int32
		Int64    *int64
		Bytes    []byte
		Quantity resource.Quantity
		Port     *intstr.IntOrString
		Time     metav1.Time
		Micro    *metav1.MicroTime
		Raw      runtime.RawExtension
		Fields   *metav1.FieldsV1
		Labels   map[string]string
		Limits   corev1.ResourceList
		Names    []string
		Ref      corev1.LocalObjectReference
		Duration metav1.Duration
	}
	goType := reflect.TypeFor[shapes]()
	for field := range goType.Fields() {
		for _, value := range oddValues {
			agree(t, goType, map[string]any{field.Name: value})
		}
	}
}

// agree holds Unstructured to sigs.k8s.io/json, and reports whether they could decode content.
func agree(t *testing.T, goType reflect.Type, content map[string]any) bool {
	t.Helper()
	got, want := reflect.New(goType).Interface(), reflect.New(goType).Interface()
	findings := Unstructured(content, got, featuregates.Set{})
	var unknown []error
	data, err := json.Marshal(content)
	if err == nil {
		unknown, err = kjson.UnmarshalStrict(data, want)
	} else if slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == UnknownField }) {
		return false // what JSON cannot hold may lie in a field that is left out
	}
	if refused := slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == WrongType }); refused != (err != nil) {
		t.Fatalf("findings %v, but sigs.k8s.io/json says %v, for %#v", findings, err, content)
	} else if refused {
		return false
	}
	// The two spell a map's key differently.
	flat := strings.NewReplacer("[", ".", "]", "").Replace
	var gotPaths, wantPaths []string
	for _, f := range findings {
		gotPaths = append(gotPaths, flat(f.Path))
	}
	for _, err := range unknown {
		unknown, _ := errors.AsType[kjson.FieldError](err)
		wantPaths = append(wantPaths, flat(unknown.FieldPath()))
	}
	slices.Sort(gotPaths)
	slices.Sort(wantPaths)
	if !slices.Equal(gotPaths, wantPaths) {
		t.Fatalf("unknown fields %q, want %q", gotPaths, wantPaths)
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s decodes differently (-want +got):\n%s", data, cmp.Diff(want, got))
	}
	return true
}

// mutate replaces one value, or misspells one key.
func mutate(random *rand.Rand, value any) bool {
	odd := oddValues[random.IntN(len(oddValues))]
	switch value := value.(type) {
	case map[string]any:
		if len(value) <= 1 { // too small to be worth it, or one of the shared oddValues
			return false
		}
		key := slices.Sorted(maps.Keys(value))[random.IntN(len(value))]
		if random.IntN(8) == 0 {
			value[strings.ToUpper(key)] = value[key]
		} else if random.IntN(6) == 0 || !mutate(random, value[key]) {
			value[key] = odd
		}
		return true
	case []any:
		return len(value) > 0 && mutate(random, value[random.IntN(len(value))])
	}
	return false
}

func newFiller() *fuzz.Fuzzer {
	return fuzz.NewWithSeed(1).NilChance(0.4).NumElements(0, 2).MaxDepth(12).Funcs(
		func(q *resource.Quantity, c fuzz.Continue) {
			*q = *resource.NewMilliQuantity(c.Int63n(1e7), resource.DecimalSI)
		},
		func(v *intstr.IntOrString, c fuzz.Continue) { *v = intstr.Parse([]string{"80", "http"}[c.Intn(2)]) },
		func(v *metav1.Time, c fuzz.Continue) { *v = metav1.Unix(c.Int63n(1e9), 0) },
		func(v *metav1.MicroTime, c fuzz.Continue) { *v = metav1.UnixMicro(c.Int63n(1e9), 1000) },
		func(v *metav1.FieldsV1, _ fuzz.Continue) { v.SetRawBytes([]byte(`{"f:spec":{}}`)) },
		func(v *runtime.RawExtension, _ fuzz.Continue) { v.Raw = []byte(`{"a":[1,2.5],"b":"<"}`) },
	)
}

func contentOf(t testing.TB, obj any) map[string]any {
	t.Helper()
	data, err := json.Marshal(obj)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, string(data))
}

func parse(t testing.TB, text string) map[string]any {
	t.Helper()
	var content map[string]any
	if err := kjson.UnmarshalCaseSensitivePreserveInts([]byte(text), &content); err != nil {
		t.Fatal(err)
	}
	return content
}
