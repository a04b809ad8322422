package fuzz_test

import (
	"math/rand"
	"reflect"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	"k8s.io/apimachinery/pkg/api/apitesting/roundtrip"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

func TestBuiltinScheme(t *testing.T) {
	t.Parallel()
	fuzz.CheckScheme(t, types.NewScheme(defaults.Env{}), fuzz.Runs(5))
}

func TestDefaultsAndConversionsOfEveryRelease(t *testing.T) {
	t.Parallel()
	for i, release := range featuregates.Releases() {
		for j, settings := range []map[string]bool{{"AllBeta": false}, {"AllAlpha": true, "AllBeta": true}} {
			scheme := types.NewScheme(defaults.Env{Gates: must(featuregates.New(release, settings))})
			seed := fuzz.Seed(int64(1000*i + 100*j))
			fuzz.CheckDefaults(t, scheme, seed, fuzz.Runs(5))
			fuzz.CheckConversions(t, scheme, seed, fuzz.Runs(5))
		}
	}
}

func TestDefinitionsCanBeFilled(t *testing.T) {
	scheme := runtime.NewScheme()
	if err := apiextensionsv1.AddToScheme(scheme); err != nil {
		t.Fatal(err)
	}
	// Not the deep copies: that of a schema shares its default with the original.
	fuzz.CheckRoundTrips(t, scheme, fuzz.Runs(150))
	fuzz.CheckConversions(t, scheme, fuzz.Runs(150))
}

func TestRoundTripFuncs(t *testing.T) {
	t.Parallel()
	scheme := types.NewScheme(defaults.Env{})
	codecs := serializer.NewCodecFactory(scheme)
	filler := fuzzer.FuzzerFor(fuzz.RoundTripFuncs, rand.NewSource(1), codecs)
	for _, kind := range types.Kinds() {
		if gvk := kind.GroupVersionKind(); hasProtobuf(kind.New()) {
			roundtrip.RoundTripSpecificKind(t, gvk, scheme, codecs, filler, nil)
		} else {
			roundtrip.RoundTripSpecificKindWithoutProtobuf(t, gvk, scheme, codecs, filler, nil)
		}
	}
}

func hasProtobuf(obj runtime.Object) bool {
	return strings.HasPrefix(reflect.TypeOf(obj).Elem().PkgPath(), "k8s.io/")
}

func TestFillersRepeatThemselves(t *testing.T) {
	var a, b, other appsv1.Deployment
	fuzz.NewFiller(1).Fuzz(&a)
	fuzz.NewFiller(1).Fuzz(&b)
	fuzz.NewFiller(2).Fuzz(&other)
	if !reflect.DeepEqual(a, b) || reflect.DeepEqual(a, other) {
		t.Error("the object does not follow the seed")
	}
	fuzz.NewFillerFromBytes([]byte("some input")).Fuzz(&a)
	fuzz.NewFillerFromBytes([]byte("some input")).Fuzz(&b)
	fuzz.NewFillerFromBytes([]byte("other input")).Fuzz(&other)
	if !reflect.DeepEqual(a, b) || reflect.DeepEqual(a, other) {
		t.Error("the object does not follow the bytes")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
