// Package crdtest holds a CustomResourceDefinition to the strategy of its kind, in a test:
//
//	crdtest.CheckStrategy(t, widgets.Kind, definition, cluster.Gates())
package crdtest

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/generate"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// rounds is how many valid objects each side makes in each version. Each gives some twenty writes.
const rounds = 60

// CheckStrategy fails a test unless a kind from registry.Define and a definition, typed or
// unstructured, have the same scope and fields, accept and refuse the same creates, updates and status
// updates under some gates, and store the same of them. It prints the smallest write on which they differ.
//
// The objects are generated from both sides' schemas and rules, always the same ones,
// and are sent as a Go client would write them. Their metadata is only a name.
func CheckStrategy(t testing.TB, kind registry.Kind, definition runtime.Object, gates featuregates.Set) {
	t.Helper()
	scheme := runtime.NewScheme()
	set, err := crd.New(definition)
	if err := errors.Join(err, kind.AddToScheme(scheme)); err != nil {
		t.Errorf("crdtest: %v", err)
		return
	}
	own, err := registry.Builtin().Add(kind)
	if err == nil && set.Definition(kind.GroupKind) == nil {
		err = fmt.Errorf("the definition is of %s, and the kind is %s", set.Kinds()[0], kind.GroupKind)
	}
	if err == nil && set.Registry().Kind(kind.GroupKind).Namespaced != kind.Namespaced {
		err = fmt.Errorf("the definition has the scope %s, and the strategy's ClusterScoped is %t", set.Definition(kind.GroupKind).Spec.Scope, !kind.Namespaced)
	}
	if err != nil {
		t.Errorf("crdtest: %v", err)
		return
	}
	cluster := func(kinds *registry.Registry) *kubevet.Cluster {
		return (*kubevet.Cluster)(rest.New(rest.Config{Base: validation.Request{Gates: gates}, Registry: kinds}))
	}
	for _, v := range kind.Versions {
		c := comparison{version: v, sides: [2]*kubevet.Cluster{cluster(own), cluster(set.WithScheme(scheme).Registry())}}
		for _, found := range []string{c.search(), c.searchNames()} {
			if found != "" {
				t.Errorf("%s %s: %s", v.APIVersion, kind.Kind, found)
			}
		}
	}
}

var sideNames = [2]string{"the strategy", "the definition"}

type comparison struct {
	version *registry.Version
	sides   [2]*kubevet.Cluster
}

// A write is the object to send under "new" and, unless it is a create, the stored one under "old".
type write = generate.Object

// search describes the first difference that it finds, or returns "".
func (c *comparison) search() string {
	generators := [2]*generate.Generator{generate.New(c.sides[0], rand.NewSource(1)), generate.New(c.sides[1], rand.NewSource(1))}
	for round := range 2 * rounds {
		g := generators[round%2]
		obj, err := g.Valid(c.version.GVK)
		if err != nil {
			return fmt.Sprintf("%s: %v", sideNames[round%2], err)
		}
		if _, findings := c.version.Decode(defaults.Env{}, &unstructured.Unstructured{Object: obj}); len(findings) > 0 && findings[0].Rule == decode.UnknownField {
			return fmt.Sprintf("the definition has the field %s, which the Go type lacks", findings[0].Path)
		}
		name := obj["metadata"].(generate.Object)["name"]
		if obj["metadata"] = (generate.Object{"name": "example"}); !c.accepts(round%2, obj) {
			obj["metadata"] = generate.Object{"name": name}
		}
		for w, part := range writesOf(g, obj, c.sides[0]) {
			if kind := c.differ(w, part); kind != none {
				return c.describe(generate.Shrink(runtime.DeepCopyJSON(w), func(w write) bool { return c.differ(w, part) == kind }), part)
			}
		}
	}
	return ""
}

// searchNames describes a name that the strategy accepts and that no custom resource can have, or returns "".
func (c *comparison) searchNames() string {
	obj, err := generate.New(c.sides[0], rand.NewSource(1)).Valid(c.version.GVK)
	if err != nil {
		return "" // search says why
	}
	for _, name := range []string{"BAD name!", "Upper", "a_b", "-a", strings.Repeat("a", 254)} {
		if obj["metadata"] = (generate.Object{"name": name}); c.accepts(0, obj) {
			return fmt.Sprintf("the strategy accepts the name %q, which no custom resource can have; call validation.ObjectName in its Rules", name)
		}
	}
	return ""
}

// writesOf yields the create of a valid object, valid updates of it, and near misses of each.
func writesOf(g *generate.Generator, obj generate.Object, cluster *kubevet.Cluster) iter.Seq2[write, generate.Part] {
	return func(yield func(write, generate.Part) bool) {
		near := func(w write, part generate.Part) bool {
			from := w["new"].(generate.Object)
			for i := range 7 {
				miss, err := g.Mutate(from, part)
				if w = maps.Clone(w); i > 0 && err == nil {
					miss["metadata"], w["new"] = from["metadata"], miss
				}
				if !yield(w, part) {
					return false
				}
			}
			return true
		}
		created, err := cluster.Create(&unstructured.Unstructured{Object: obj})
		if !near(write{"new": obj}, generate.Body) || err != nil {
			return
		}
		old := created.Object.(*unstructured.Unstructured).Object
		old["metadata"] = obj["metadata"]
		for _, part := range []generate.Part{generate.Body, generate.Status} {
			if changed, err := g.Update(old, part); err == nil {
				if changed["metadata"] = old["metadata"]; !near(write{"new": changed, "old": old}, part) {
					return
				}
			}
		}
	}
}
