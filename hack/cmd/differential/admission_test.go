package main

import (
	"math/rand"
	"reflect"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

func clusterWrites(seed int64, count int) []write {
	random := rand.New(rand.NewSource(seed))
	return must(newClusterSource(admissionSetting(featuregates.Newest, 0, random), random, newReport())).next(count)
}

func TestASeedGivesTheSameCluster(t *testing.T) {
	if first := clusterWrites(1, 50); !reflect.DeepEqual(first, clusterWrites(1, 50)) || reflect.DeepEqual(first, clusterWrites(2, 50)) {
		t.Error("the writes do not follow from the seed")
	}
}

func TestAClusterGetsEverySortOfWrite(t *testing.T) {
	verbs := map[string]bool{}
	for _, w := range clusterWrites(1, 600) {
		verbs[(&comparison{write: w}).verb()] = true
	}
	for _, verb := range []string{"CREATE", "UPDATE", "DELETE", "UPDATE status", "UPDATE scale", "UPDATE resize", "UPDATE ephemeralcontainers"} {
		if !verbs[verb] {
			t.Errorf("no %s among %v", verb, verbs)
		}
	}
}

func TestEveryTemplateCanBeFilled(t *testing.T) {
	f := filler{Rand: rand.New(rand.NewSource(1))}
	for name := range templates() {
		for range 20 {
			if f.fill("$"+name) == nil {
				t.Fatalf("%s gave nothing", name)
			}
		}
	}
}

func TestTheSampleKeepsWhatIsNewAndAgreed(t *testing.T) {
	refusal := func(plugin, message string, mismatches ...string) comparison {
		return comparison{write: write{obj: object{"kind": "Pod"}}, want: &cases.Answer{Code: 403, Plugin: plugin, Message: message}, mismatches: mismatches}
	}
	kept := sample{seen: map[string]bool{}}
	kept.add([]comparison{refusal("A", `over "a" by 1`), refusal("A", `over "b" by 2`), refusal("B", "no"), refusal("C", "no", "code")})
	dir := t.TempDir()
	must(dir, cases.SaveScenes(dir, "1.37", kept.scenes))
	writes := must(cases.LoadScenes(dir, "1.37"))[0].Writes
	if len(writes) != 2 || writes[0].Want.Plugin != "A" || writes[1].Want.Plugin != "B" {
		t.Errorf("got %+v", writes)
	}
}
