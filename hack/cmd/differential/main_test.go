package main

import (
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

func writesOf(seed int64, o options) (writes []write) {
	random := rand.New(rand.NewSource(seed))
	source := must(newSource(randomSetting(featuregates.Newest, random), o, random))
	for range 8 {
		for _, series := range source.next().series {
			writes = append(writes, series...)
		}
	}
	return writes
}

func TestASeedGivesTheSameWrites(t *testing.T) {
	for seed, o := range []options{{}, {kinds: "Pod,Service"}, {metadata: true}, {custom: true}} {
		if first := writesOf(int64(seed), o); len(first) < 50 || !reflect.DeepEqual(first, writesOf(int64(seed), o)) {
			t.Errorf("%+v: %d writes, or not the same twice", o, len(first))
		}
	}
}

func TestServicesThatStallTheServerAreNotSent(t *testing.T) {
	for name, want := range map[string]bool{"web": true, "Web": true, "": false, "a/b": false, "..": false} {
		if got := sendable(write{obj: object{"kind": "Service", "metadata": object{"name": name}}}); got != want {
			t.Errorf("%q: got %t", name, got)
		}
	}
}

func TestOneCauseIsOneCase(t *testing.T) {
	results := newReport()
	old := object{"kind": "Pod", "spec": object{"a": "b"}}
	for _, path := range []string{"spec.containers[0].name", "spec.containers[1].name", "spec.volumes[0].name"} {
		c := comparison{
			write:      write{obj: object{"kind": "Pod", "spec": object{"c": int64(1)}}, old: old, subresource: "status"},
			want:       &cases.Answer{Code: 422, Errors: []cases.Cause{{Type: "FieldValueInvalid", Field: path}}},
			got:        &cases.Answer{Code: 200},
			mismatches: []string{"code"},
		}
		c.config.Release, c.config.FeatureGates = "1.36", everyGate
		results.add(c)
	}
	dir := t.TempDir()
	must(dir, os.Mkdir(filepath.Join(dir, "cases"), 0o755))
	must(dir, os.WriteFile(filepath.Join(dir, "cases", "found.yaml"), []byte(results.caseFile()), 0o644))
	loaded := must(cases.Load(dir, "found"))
	if len(loaded) != 2 {
		t.Fatalf("got %d cases", len(loaded))
	}
	if got, want := loaded[0].Request(loaded[0].Clusters[0]), results.groups[0].example.request(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWithoutSharesButDoesNotChange(t *testing.T) {
	obj := object{"list": []any{object{"a": "b"}, "c"}}
	got := without(without(obj, []any{"list", 1}), []any{"list", 0, "a"})
	if want := (object{"list": []any{object{}}}); !reflect.DeepEqual(got, want) || at(obj, []any{"list", 0, "a"}) != "b" {
		t.Errorf("got %v from %v", got, obj)
	}
}
