package openapi

import (
	"cmp"
	"slices"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry"
)

// findGatedFields learns the gates of built-in fields from the strategies' own gate
// statements. A gate that the release no longer has gates nothing.
func (s *Spec) findGatedFields() map[fieldName][]featuregates.Gate {
	gated := map[fieldName][]featuregates.Gate{}
	for v := range registry.Builtin().Versions() {
		for _, use := range v.GatedFields(s.config.Gates) {
			_, definition, path := v.Describe().Field(use.Path)
			name := fieldName{definition, path[0]}
			if _, exists := use.Gate.Spec(s.model.Release()); exists && !slices.Contains(gated[name], use.Gate) {
				gated[name] = append(gated[name], use.Gate)
				slices.SortFunc(gated[name], func(a, b featuregates.Gate) int { return cmp.Compare(a.String(), b.String()) })
			}
		}
	}
	return gated
}
