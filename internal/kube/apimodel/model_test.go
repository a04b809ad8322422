package apimodel

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types"
)

func TestTextRoundTrips(t *testing.T) {
	for name, block := range definitions() {
		if got := Declared(name).String(); got != block {
			t.Errorf("read\n%swrote\n%s", block, got)
		}
	}
}

func TestEveryReleaseIsWhole(t *testing.T) {
	for _, release := range featuregates.Releases() {
		model := For(release)
		if _, err := model.MergeSchema(nil, Names()...); err != nil {
			t.Errorf("%s: %v", release, err)
		}
		for _, resource := range types.Resources(release) {
			kind := resource.GroupVersionKind()
			if !slices.ContainsFunc(model.Endpoints(kind.GroupVersion().String()), func(e Endpoint) bool { return e.Kind == kind }) {
				t.Errorf("%s: %s has no endpoint; run hack/cmd/generate", release, kind)
			}
		}
	}
}

// The generator's own test also sees a changed marker, but needs the hack module.
func TestFieldsAreThoseOfTheGoTypes(t *testing.T) {
	seen := map[string]bool{}
	var check func(name string, goType reflect.Type)
	check = func(name string, goType reflect.Type) {
		d := Declared(name)
		if d == nil {
			t.Fatalf("%s has no definition; run go generate", name)
		}
		if seen[name] || len(d.Fields) == 0 {
			return
		}
		seen[name] = true
		members := jsonMembers(goType)
		if len(members) != len(d.Fields) {
			t.Fatalf("%s has %d fields, and %s %d; run go generate", name, len(d.Fields), goType, len(members))
		}
		for _, f := range d.Fields {
			if members[f.Name] == nil {
				t.Fatalf("%s has no field %s; run go generate", goType, f.Name)
			} else if leaf := f.Type.Leaf(); leaf.IsReference() {
				check(string(leaf), members[f.Name])
			}
		}
	}
	for _, kind := range types.Kinds() {
		check(NameOf(kind.GroupVersionKind()), reflect.TypeOf(kind.New()))
	}
}

func jsonMembers(t reflect.Type) map[string]reflect.Type {
	for t.Kind() != reflect.Struct {
		t = t.Elem()
	}
	members := map[string]reflect.Type{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			members[name] = field.Type
			continue
		}
		for name, inlined := range jsonMembers(field.Type) {
			members[name] = inlined
		}
	}
	return members
}
