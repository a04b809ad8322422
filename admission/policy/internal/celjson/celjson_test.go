package celjson_test

import (
	"math/rand"
	"testing"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/apitesting/fuzzer"
	metafuzzer "k8s.io/apimachinery/pkg/apis/meta/fuzzer"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/randfill"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/policy/internal/celjson"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

func TestValuesEqualTheJSON(t *testing.T) {
	cluster, err := kubevet.New(kubevet.Config{})
	if err != nil {
		t.Fatal(err)
	}
	filler := fuzzer.FuzzerFor(metafuzzer.Funcs, rand.NewSource(1), serializer.NewCodecFactory(runtime.NewScheme())).NilChance(0.2).NumElements(0, 1).
		Funcs(func(raw *runtime.RawExtension, _ randfill.Continue) { raw.Raw = []byte(`{"a":[1,1.5,null]}`) })
	compared := 0
	for version := range cluster.Registry().Versions() {
		for release := featuregates.V1_31; release <= featuregates.Newest && version.Codec != nil; release++ {
			model := apimodel.For(release)
			obj := version.New()
			filler.Fill(obj)
			obj.GetObjectKind().SetGroupVersionKind(version.GVK)
			want, err := model.Encode(version.GVK, obj)
			if err != nil {
				t.Fatal(err)
			}
			if d := model.Definition(apimodel.NameOf(version.GVK)); d == nil || len(d.Fields) == 0 {
				continue // the release lacks the kind
			}
			compared++
			if diff := cmp.Diff(want, celjson.Whole(release, obj).Value()); diff != "" {
				t.Fatalf("%s in %s: -JSON +Whole:\n%s", version.GVK, release, diff)
			}
			lazy, plain := celjson.Lazy(release, obj), types.DefaultTypeAdapter.NativeToValue(want)
			if diff := cmp.Diff(any(want), walk(lazy)); diff != "" {
				t.Fatalf("%s in %s: -JSON +Lazy:\n%s", version.GVK, release, diff)
			}
			if lazy.Equal(plain) != types.True || plain.Equal(lazy) != types.True {
				t.Fatalf("%s in %s: CEL takes Lazy and the JSON for different", version.GVK, release)
			}
		}
	}
	if compared < 300 {
		t.Errorf("compared only %d objects", compared)
	}
}

// walk reads a value as an expression would.
func walk(value ref.Val) any {
	switch value := value.(type) {
	case traits.Mapper:
		entries := map[string]any{}
		for keys := value.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			entries[key.Value().(string)] = walk(value.Get(key))
		}
		return entries
	case traits.Lister:
		items := []any{}
		for all := value.Iterator(); all.HasNext() == types.True; {
			items = append(items, walk(all.Next()))
		}
		return items
	case types.Null:
		return nil
	}
	return value.Value()
}
