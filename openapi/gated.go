package openapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/apimodel"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// findGatedFields learns the gates of fields from the strategies' own gate
// statements. A gate that the release no longer has gates nothing.
func (s *Spec) findGatedFields() map[fieldName][]featuregates.Gate {
	gated := map[fieldName][]featuregates.Gate{}
	for _, kind := range types.Kinds() {
		for _, use := range gatedFields(s.config.Gates, kind) {
			name, ok := resolve(s.model, apimodel.NameOf(kind.GroupVersionKind()), use.path)
			if _, exists := use.gate.Spec(s.model.Release()); ok && exists && !slices.Contains(gated[name], use.gate) {
				gated[name] = append(gated[name], use.gate)
				slices.SortFunc(gated[name], func(a, b featuregates.Gate) int { return cmp.Compare(a.String(), b.String()) })
			}
		}
	}
	return gated
}

// A gatedField is a path through field names alone: a list or a map stands for its one item.
type gatedField struct {
	path []string
	gate featuregates.Gate
}

// gatedFields runs a kind's gate statements over an object with every field set.
func gatedFields(gates featuregates.Set, kind *types.Kind) (found []gatedField) {
	written := kind // the version that the statements are written for
	if builtin.For(kind.New()) == nil {
		written = kind.Hub()
	}
	strategy := builtin.For(written.New())
	if strategy == nil {
		return nil
	}
	full := written.New()
	fill(reflect.ValueOf(full).Elem(), nil)
	request := validation.Request{Gates: gates, APIVersion: kind.GroupVersionKind().GroupVersion().String()}
	for _, drop := range strategy.GatedFields(request, full) {
		paths := [][]string{fieldNames(drop.Field)}
		if written != kind {
			paths = translate(kind, full, paths[0])
		}
		for _, path := range paths {
			found = append(found, gatedField{path, drop.Gate})
		}
	}
	return found
}

// translate finds where a field of the hub lies in another version: wherever
// something goes missing after a conversion without it.
func translate(kind *types.Kind, full runtime.Object, path []string) [][]string {
	without := full.DeepCopyObject()
	erase(reflect.ValueOf(without), path)
	return missing(reflect.ValueOf(kind.FromHub(full.DeepCopyObject())), reflect.ValueOf(kind.FromHub(without)), nil)
}

// fieldNames turns "spec.ports[0].name" into spec, ports, name.
func fieldNames(path string) (names []string) {
	for part := range strings.SplitSeq(path, ".") {
		name, _, _ := strings.Cut(part, "[")
		names = append(names, name)
	}
	return names
}

// resolve returns the field at the end of a path from a definition, if the model has it.
func resolve(model *apimodel.Model, definition string, path []string) (last fieldName, ok bool) {
	for _, name := range path {
		d := model.Definition(definition)
		if d == nil || d.Lookup(name) == nil {
			return fieldName{}, false
		}
		last, definition = fieldName{definition, name}, string(d.Lookup(name).Type.Leaf())
	}
	return last, true
}
