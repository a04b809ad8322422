package validation_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	. "github.com/kubevet/kubevet/validation"
)

func TestSeenEqualsAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, reserved := range []int{0, 33, 64, 5000} {
		var seen Seen[string]
		seen.Reserve(reserved)
		want := map[string]bool{}
		for i := range 3000 {
			value := strconv.Itoa(random.IntN(i + 1))
			if has, added := seen.Has(value), seen.Add(value); has != want[value] || added == want[value] {
				t.Fatalf("value %d, %q: Has is %t and Add %t, but it was there is %t", i, value, has, added, want[value])
			}
			if want[value] = true; seen.Len() != len(want) {
				t.Fatalf("got length %d, want %d", seen.Len(), len(want))
			}
		}
	}
}

func BenchmarkSeen(b *testing.B) {
	type socket struct {
		port     int32
		protocol string
	}
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint("Seen/", n), func(b *testing.B) {
			for b.Loop() {
				var seen Seen[socket]
				seen.Reserve(n)
				for i := range int32(n) {
					seen.Add(socket{i, "TCP"})
				}
			}
		})
		b.Run(fmt.Sprint("map/", n), func(b *testing.B) {
			for b.Loop() {
				seen := make(map[socket]struct{}, n)
				for i := range int32(n) {
					seen[socket{i, "TCP"}] = struct{}{}
				}
			}
		})
	}
}
