package openapi

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/pass"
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
// They spell their paths as the request's version does.
func gatedFields(gates featuregates.Set, kind *types.Kind) (found []gatedField) {
	strategy := builtin.For(kind.New())
	if strategy == nil {
		if strategy = builtin.For(kind.Hub().New()); strategy == nil {
			return nil
		}
	}
	full := strategy.New()
	fill(reflect.ValueOf(full).Elem(), nil)
	for _, subresource := range []string{"", "status"} {
		request := validation.Request{Gates: gates, APIVersion: kind.GroupVersionKind().GroupVersion().String(), Subresource: subresource}
		list := func(c validation.Cursor, _, _ *struct{}) { pass.ListGated(c, strategy, full) }
		for _, drop := range validation.Run(request, list, nil, nil).Dropped {
			found = append(found, gatedField{fieldNames(drop.Field), drop.Gate})
		}
	}
	return found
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

// fill sets every field in v, and gives each list and map one item. Within
// holds the structs that v lies in, which are not entered again.
func fill(v reflect.Value, within []reflect.Type) {
	t := v.Type()
	switch opaque := v.Addr().Interface().(type) {
	case *resource.Quantity:
		opaque.Set(1)
		return
	case *metav1.Time:
		*opaque = metav1.Unix(1, 0)
		return
	}
	switch t.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(1)
	case reflect.String:
		v.SetString("x")
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(v.Elem(), within)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
		fill(v.Index(0), within)
	case reflect.Map:
		key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		fill(key, within)
		fill(item, within)
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, item)
	case reflect.Struct:
		for member, field := range v.Fields() {
			if member.IsExported() && !slices.Contains(within, t) {
				fill(field, append(within, t))
			}
		}
	}
}
