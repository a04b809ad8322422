package check

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

// somePod has long lists of the three sorts: keyed, keyed with retainKeys, and of scalars.
func somePod(r *rand.Rand) object {
	list := func(item func(name string) any) []any {
		items := []any{}
		for i := range []int{3, 70}[min(r.IntN(8), 1)] {
			if r.IntN(10) > 0 {
				items = append(items, item(fmt.Sprint("n", i)))
			}
		}
		for range r.IntN(3) * min(len(items), 1) {
			i, j := r.IntN(len(items)), r.IntN(len(items))
			items[i], items[j] = items[j], items[i]
		}
		return items
	}
	either := func(a, b string) string { return []string{a, b}[r.IntN(2)] }
	var containers []any
	for _, name := range []string{"app", either("proxy", "logs")} {
		containers = append(containers, object{"name": name, "env": list(func(name string) any {
			return object{"name": name, either("value", "other"): either("a", "b")}
		})})
	}
	return object{
		"apiVersion": "v1", "kind": "Pod",
		"metadata": object{"finalizers": list(func(name string) any { return name })},
		"spec": object{"containers": containers, either("volumes", either("volumes", "hostAliases")): list(func(name string) any {
			return object{"name": name, "ip": name, either("emptyDir", "secret"): object{}}
		})},
	}
}

func nameOf(item any) string {
	if fields, ok := item.(object); ok {
		item = fields["name"]
	}
	return item.(string)
}

func podMeta(t testing.TB) strategicpatch.LookupPatchMeta {
	meta, err := strategicpatch.NewPatchMetaFromStruct(&corev1.Pod{})
	if err != nil {
		t.Fatal(err)
	}
	return meta
}

func TestMergingInPartsEqualsMergingWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 24 {
		previous, next, stored := somePod(r), somePod(r), somePod(r)
		switch i % 4 {
		case 0:
			stored = previous
		case 1:
			previous = nil
		default: // others have added to what was applied
			stored, _ = strategicMerge(nil, stored, previous, podMeta(t))
		}
		want, err := strategicMerge(previous, next, stored, podMeta(t))
		if err != nil {
			t.Fatal(err)
		}
		got, err := threeWayMerge(previous, next, stored, podMeta(t))
		var options cmp.Options
		if i%4 > 1 { // once it has deleted items, the library misplaces those that only the stored object has
			options = cmp.Options{cmpopts.SortSlices(func(a, b any) bool { return nameOf(a) < nameOf(b) })}
		}
		if diff := cmp.Diff(want, got, options); diff != "" || err != nil {
			t.Fatalf("round %d: %v (-whole +in parts)\n%s", i, err, diff)
		}
	}
}

func someObject(r *rand.Rand, depth int) object {
	fields := object{"set": true}
	for range r.IntN(4) {
		values := []any{nil, "a", int64(1), object{}, []any{"a", object{"b": "c"}}}
		if depth > 0 {
			values = append(values, someObject(r, depth-1), someObject(r, depth-1), someObject(r, depth-1))
		}
		fields[fmt.Sprint(r.IntN(3))] = values[r.IntN(len(values))]
	}
	return fields
}

func TestJSONMergeEqualsTheLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		previous, next, stored := someObject(r, 2), someObject(r, 2), jsonMerge(nil, someObject(r, 2), nil)
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(toJSON(previous), toJSON(next), toJSON(stored))
		if err != nil {
			t.Fatal(err)
		}
		want, err := jsonpatch.MergePatch(toJSON(stored), patch)
		if diff := cmp.Diff(fromJSON(want).Object, jsonMerge(previous, next, stored)); diff != "" || err != nil {
			t.Fatalf("%s, then %s over %s: %v\n%s", toJSON(previous), toJSON(next), toJSON(stored), err, diff)
		}
	}
}

func podWithEnv(names []int) object {
	var env []any
	for _, name := range names {
		env = append(env, object{"name": fmt.Sprint("E", name)})
	}
	return object{"apiVersion": "v1", "kind": "Pod", "spec": object{"containers": []any{object{"name": "app", "env": env}}}}
}

// A patch would move the two items with one name together, but there is no patch.
func TestUnchangedListKeepsItsOrder(t *testing.T) {
	pod := podWithEnv(append(rand.New(rand.NewPCG(1, 2)).Perm(100), 7))
	if got, err := threeWayMerge(pod, pod, pod, podMeta(t)); err != nil || !cmp.Equal(got, pod) {
		t.Error(err, cmp.Diff(pod, got))
	}
}

func BenchmarkReversedList(b *testing.B) {
	names := rand.New(rand.NewPCG(1, 2)).Perm(1000)
	old := podWithEnv(names)
	slices.Reverse(names)
	next := podWithEnv(names)
	b.Run("in parts", func(b *testing.B) {
		for b.Loop() {
			_, _ = threeWayMerge(old, next, old, podMeta(b))
		}
	})
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			_, _ = strategicMerge(old, next, old, podMeta(b))
		}
	})
}
