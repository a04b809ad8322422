package compare

import (
	"math/rand"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"
)

// filler draws from few values, so that two objects often agree.
func filler(seed int64, nilChance float64) *randfill.Filler {
	return randfill.New().RandSource(rand.NewSource(seed)).NilChance(nilChance).NumElements(0, 1).Funcs(
		func(s *string, c randfill.Continue) { *s = []string{"", "a"}[c.Intn(30)/29] },
		func(n *int32, c randfill.Continue) { *n = int32(c.Intn(30) / 29) },
		func(n *corev1.ResourceName, _ randfill.Continue) { *n = "cpu" },
		func(q *resource.Quantity, c randfill.Continue) {
			*q = resource.MustParse([]string{"1", "1000m", "2"}[c.Intn(3)])
		},
		func(t *metav1.Time, c randfill.Continue) { *t = metav1.Unix(int64(c.Intn(2)), 0) },
	)
}

func TestEqualAgreesWithApimachinery(t *testing.T) {
	type object struct {
		Resources corev1.ResourceRequirements
		Selector  *metav1.LabelSelector
		Time      metav1.Time
		Data      []byte
	}
	fill, outcomes := filler(1, 0.5), map[bool]int{}
	for range 20000 {
		var a, b object
		fill.Fill(&a)
		fill.Fill(&b)
		x, y, want := reflect.ValueOf(&a), reflect.ValueOf(&b), equality.Semantic.DeepEqual(a, b)
		if Equal(x, y) != want || (len(Differences("x", x, y)) == 0) != want {
			t.Fatalf("want %t for\n%+v\n%+v", want, a, b)
		}
		outcomes[want]++
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("too few of one outcome: %v", outcomes)
	}
}

func BenchmarkEqual(b *testing.B) {
	var spec corev1.PodSpec
	filler(1, 0).NumElements(1, 1).Fill(&spec)
	other := spec.DeepCopy()
	b.Run("kubevet", func(b *testing.B) {
		for b.Loop() {
			Equal(reflect.ValueOf(&spec), reflect.ValueOf(other))
		}
	})
	b.Run("apimachinery", func(b *testing.B) {
		for b.Loop() {
			equality.Semantic.DeepEqual(&spec, other)
		}
	})
}
