package registry

import (
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types"
)

func TestGateStatementsNameFields(t *testing.T) {
	stated := 0
	for v := range Builtin().Versions() {
		if v.Strategy == nil || types.KindNamed(v.GVK) != types.KindNamed(v.GVK).Hub() {
			continue
		}
		for _, gated := range v.statedGates(featuregates.Set{}) {
			stated++
			if field, _, _ := v.Describe().Field(gated.Path); field == nil {
				t.Errorf("%s: a gate statement names %v, which is not a field", v.GVK, gated.Path)
			}
		}
	}
	if stated < 100 {
		t.Errorf("found only %d gate statements", stated)
	}
}
