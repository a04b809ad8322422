package builtin

import (
	"reflect"
	"testing"

	fuzz "github.com/google/gofuzz"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

// Random objects lack their defaults, and are invalid in every way at once.
func TestRandomObjectsGetAnAnswer(t *testing.T) {
	filler := fuzz.NewWithSeed(1).NilChance(0.4).NumElements(0, 2).MaxDepth(8).Funcs(func(*runtime.Object, fuzz.Continue) {})
	for _, release := range featuregates.Releases() {
		gates, err := featuregates.New(release, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, kind := range all() {
			for range 10 {
				obj, old := kind.New(), kind.New()
				filler.Fuzz(obj)
				filler.Fuzz(old)
				before := old.DeepCopyObject()
				kind.Write(validation.Request{Gates: gates}, obj.DeepCopyObject(), nil)
				kind.Write(validation.Request{Gates: gates}, obj.DeepCopyObject(), old)
				kind.Write(validation.Request{Gates: gates, Subresource: "status"}, obj, old)
				if !reflect.DeepEqual(old, before) {
					t.Fatalf("%s: an update changed the old %T", release, old)
				}
			}
		}
	}
}
