// Package generate makes valid objects of any kind, and near misses of them, as JSON.
//
// An object starts as its required fields and a shape from the vocabulary, or from the
// kind's own schema. It then grows one field at a time, and keeps each step after
// which a Cluster still accepts it, or does after some repairs.
//
// Package fuzz offers this to users. The differential tester in hack/ needs more of
// it, such as near misses that no Go type can hold, so it cannot be private to fuzz.
package generate

import (
	"fmt"
	"maps"
	"math/rand"
	"slices"

	gofuzz "github.com/google/gofuzz"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	fieldpkg "k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/registry"
)

// An Object is a JSON object, with whole numbers as int64.
type Object = map[string]any

// A Generator makes objects for one cluster. It never changes its arguments,
// and is not safe for concurrent use.
type Generator struct {
	cluster *kubevet.Cluster
	rand    *rand.Rand
	noise   *gofuzz.Fuzzer
	focus   *record // where the last change was
	lavish  bool    // new structs get optional fields too
	roots   map[*registry.Version]*record
	learned map[*value][]any
	giveUp  func() bool // that of the running [Search], or nil
}

func (g *Generator) givesUp() bool { return g.giveUp != nil && g.giveUp() }

// New returns a generator whose every choice comes from source.
func New(cluster *kubevet.Cluster, source rand.Source) *Generator {
	return &Generator{
		cluster: cluster, rand: rand.New(source), noise: gofuzz.New().RandSource(source),
		roots: map[*registry.Version]*record{}, learned: map[*value][]any{},
	}
}

// Kinds returns the kinds and versions that the cluster serves and has rules for.
func (g *Generator) Kinds() (kinds []schema.GroupVersionKind) {
	for v := range g.cluster.Registry().Versions() {
		if _, err := v.Check(g.cluster.API(), ""); err == nil {
			kinds = append(kinds, v.GVK)
		}
	}
	return kinds
}

// root returns the record of a kind, or says why the cluster takes no write to a part of it.
func (g *Generator) root(kind schema.GroupVersionKind, part Part) (*record, error) {
	v, err := g.cluster.Registry().Version(g.cluster.API(), kind)
	if err == nil {
		_, err = v.Check(g.cluster.API(), string(part))
	}
	if err != nil {
		return nil, err
	}
	return g.recordOf(v), nil
}

func (g *Generator) recordOf(v *registry.Version) *record {
	if g.roots[v] != nil {
		return g.roots[v]
	}
	if d := v.Describe(); d.Own[d.Name] != nil {
		g.roots[v] = describe(d)
	} else {
		g.roots[v] = recordNamed(g.cluster.Gates().Release(), d.Name)
	}
	return g.roots[v]
}

// Valid returns an object that the cluster accepts, with no field that it would drop.
func (g *Generator) Valid(kind schema.GroupVersionKind) (Object, error) {
	root, err := g.root(kind, Body)
	if err != nil {
		return nil, err
	}
	check := func(obj Object) error { return whole(g.cluster.Create(wrap(obj), strictly...)) }
	obj, err := g.start(kind, root, nil, check)
	if err != nil {
		return nil, fmt.Errorf("found no valid %s: %w", kind.Kind, blame(err, root))
	}
	size := min(len(g.places(obj, root, Body)), 30) + 10
	g.grow(obj, root, Body, g.rand.Intn(size)+1, check)
	return obj, nil
}

// start returns a small object that keeps to an outline and passes a check, or the error of the nearest.
func (g *Generator) start(kind schema.GroupVersionKind, root *record, outline Object, check func(Object) error) (_ Object, nearest error) {
	tries, repairs := 1000, 0
	if root.rules != nil {
		tries, repairs = 20, 150
	}
	for try := 0; try < tries && !g.givesUp(); try++ {
		g.focus, g.lavish = nil, false
		obj, wanted := empty(kind), Object{}
		if root.rules != nil && try < tries-2 { // an object without a spec is the last resort
			wanted["spec"] = nil
		}
		maps.Copy(wanted, outline)
		g.fill(obj, root, wanted, 0)
		if meta, _ := obj["metadata"].(Object); meta["name"] == nil {
			obj["metadata"] = g.fresh(root.field("metadata").value, Object{"name": nil}, 0)
		}
		obj, err := g.repair(obj, root, Body, repairs, check)
		if err == nil {
			return obj, nil
		} else if nearest == nil || cost(err) < cost(nearest) {
			nearest = err
		}
	}
	return nil, nearest
}

// blame adds the rule that is in the way to an error.
func blame(err error, root *record) error {
	fault := faultsOf(err)[0]
	if rule := root.rules[fault.Detail]; rule != "" && fault.Detail != "" {
		return fmt.Errorf("the rule %q is in the way: %w", rule, err)
	} else if fault.Origin != "" {
		return fmt.Errorf("the rule %s is in the way: %w", fault.Origin, err)
	}
	return err
}

// Update returns a change to one part of a stored object that the cluster accepts.
// Where it finds none, the result equals old.
func (g *Generator) Update(old Object, part Part) (Object, error) {
	root, err := g.rootOf(old, part)
	if err != nil {
		return nil, err
	}
	options, steps := append(slices.Clip(strictly), kubevet.Subresource(string(part))), 1+g.rand.Intn(5)
	if part == Status {
		steps *= 3
	}
	obj := runtime.DeepCopyJSON(old)
	g.grow(obj, root, part, steps, func(obj Object) error { return whole(g.cluster.Update(wrap(obj), wrap(old), options...)) })
	return obj, nil
}

// rootOf lets the body of any known kind be changed, served or not.
func (g *Generator) rootOf(obj Object, part Part) (*record, error) {
	kind := wrap(obj).GroupVersionKind()
	if v, _ := g.cluster.Registry().Version(g.cluster.API(), kind); v != nil && v.Schema != nil && part == Body {
		return g.recordOf(v), nil
	}
	return g.root(kind, part)
}

var strictly = []kubevet.Option{kubevet.UnknownFields(kubevet.Strict), kubevet.TypedResult()}

func whole(result kubevet.Result, err error) error {
	if err != nil || len(result.Dropped) == 0 {
		return err
	}
	var dropped faults
	for _, drop := range result.Dropped {
		dropped = append(dropped, &fieldpkg.Error{Type: fieldpkg.ErrorTypeForbidden, Field: drop.Field, Detail: "its gate is off"})
	}
	return dropped
}

func empty(kind schema.GroupVersionKind) Object {
	return Object{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind}
}

func wrap(obj Object) *unstructured.Unstructured { return &unstructured.Unstructured{Object: obj} }
