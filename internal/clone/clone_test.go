package clone

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	gofuzz "github.com/google/gofuzz"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/types"
)

func filler(seed int64) *gofuzz.Fuzzer {
	return gofuzz.NewWithSeed(seed).NilChance(0.1).NumElements(0, 2).MaxDepth(20).Funcs(
		func(q *resource.Quantity, c gofuzz.Continue) {
			resource.NewQuantity(c.Int63(), resource.DecimalSI).ToDec().DeepCopyInto(q) // the form that has a pointer
		},
		func(raw *runtime.RawExtension, _ gofuzz.Continue) { raw.Raw = []byte("{}") },
		func(*metav1.Time, gofuzz.Continue) {},
		func(*metav1.MicroTime, gofuzz.Continue) {},
	)
}

func TestGeneratedCopyEqualsDeepCopy(t *testing.T) {
	for _, kind := range types.Kinds() {
		if kind.Hub() != kind || !strings.HasPrefix(reflect.TypeOf(kind.New()).Elem().PkgPath(), "k8s.io/api/") {
			continue
		}
		for seed := range int64(30) {
			obj := kind.New()
			filler(seed).Fuzz(obj)
			untouched := obj.DeepCopyObject()
			got := hub(obj)
			if want := inTwoWalks(obj); !reflect.DeepEqual(want, got) {
				t.Fatalf("%T, seed %d (-want +got):\n%s", obj, seed, cmp.Diff(want, got))
			}
			if !reflect.DeepEqual(obj, untouched) {
				t.Fatalf("%T, seed %d: the original changed", obj, seed)
			}
			original := map[uintptr]bool{}
			eachReference(reflect.ValueOf(obj), func(v reflect.Value) { original[v.Pointer()] = true })
			eachReference(reflect.ValueOf(got), func(v reflect.Value) {
				if original[v.Pointer()] {
					t.Fatalf("%T, seed %d: the copy shares a %s", obj, seed, v.Type())
				}
			})
		}
	}
}

// eachReference visits the pointers, lists and maps in v through which something can be changed.
func eachReference(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			eachReference(v.Field(i), visit)
		}
	case reflect.Pointer:
		if !v.IsNil() && v.Elem().Type().Size() > 0 {
			visit(v)
			eachReference(v.Elem(), visit)
		}
	case reflect.Slice:
		if v.Cap() > 0 {
			visit(v)
		}
		for i := range v.Len() {
			eachReference(v.Index(i), visit)
		}
	case reflect.Map:
		if !v.IsNil() {
			visit(v)
		}
		for entry := v.MapRange(); entry.Next(); {
			eachReference(entry.Value(), visit)
		}
	}
}

func BenchmarkAsSent(b *testing.B) {
	deployment := &appsv1.Deployment{}
	filler(2).NumElements(1, 2).Fuzz(deployment)
	for name, copyOf := range map[string]func(runtime.Object) runtime.Object{
		"generated": AsSent, "inTwoWalks": inTwoWalks, "DeepCopy": runtime.Object.DeepCopyObject,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				copyOf(deployment)
			}
		})
	}
}
