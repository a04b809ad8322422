package decode

import (
	"reflect"
	"slices"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/types"
)

// structsOf adds the plan of every struct that p leads to, by name.
func structsOf(p *plan, found map[string]*plan) {
	for p.elem != nil {
		p = p.elem
	}
	if name := structName(p.goType); p.shape == object && found[name] == nil {
		found[name] = p
		for _, f := range p.fields().all {
			structsOf(f.plan, found)
		}
	}
}

func TestDeletedFieldsAreListed(t *testing.T) {
	structs := map[string]*plan{}
	for _, kind := range types.Kinds() {
		structsOf(planFor(reflect.TypeOf(kind.New())), structs)
	}
	for _, row := range fieldRows {
		p := structs[row.structName]
		if p == nil {
			continue
		}
		listed := slices.ContainsFunc(releases.DeletedFields, func(f releases.DeletedField) bool { return f.Struct == row.structName && f.Name == row.field })
		if declared := p.fields().byName[row.field] != nil; declared == listed {
			t.Errorf("%s.%s: declared in Go is %t, and listed as deleted is %t", row.structName, row.field, declared, listed)
		}
	}
}

// Prune does nothing for the newest release, which rests on this.
func TestNewestReleaseHasEveryDeclaredField(t *testing.T) {
	structs := map[string]*plan{}
	for _, resource := range types.Resources(featuregates.Newest) {
		if kind := types.KindNamed(resource.GroupVersionKind()); kind != nil {
			structsOf(planFor(reflect.TypeOf(kind.New())), structs)
		}
	}
	for name, p := range structs {
		for _, f := range p.fields().all {
			if !f.in.Has(featuregates.Newest) {
				t.Errorf("%s lacks %s.%s", featuregates.Newest, name, f.JSONName)
			}
		}
	}
}
