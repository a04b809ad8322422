// Package generate makes valid objects of any kind, and near misses of them, as JSON.
//
// An object starts as its required fields and a shape from the vocabulary. It then grows
// one field at a time, and keeps each step after which a Cluster still accepts it.
//
// Package fuzz offers this to users. The differential tester in hack/ needs more of
// it, such as near misses that no Go type can hold, so it cannot be private to fuzz.
package generate

import (
	"errors"
	"fmt"
	"math/rand"
	"net/http"
	"slices"

	gofuzz "github.com/google/gofuzz"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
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
}

// New returns a generator whose every choice comes from source.
func New(cluster *kubevet.Cluster, source rand.Source) *Generator {
	return &Generator{cluster: cluster, rand: rand.New(source), noise: gofuzz.New().RandSource(source)}
}

// Kinds returns the kinds and versions that the cluster serves and has rules for.
func (g *Generator) Kinds() []schema.GroupVersionKind {
	var kinds []schema.GroupVersionKind
	for _, resource := range g.cluster.API().Resources() {
		if _, err := g.root(resource.GroupVersionKind()); err == nil {
			kinds = append(kinds, resource.GroupVersionKind())
		}
	}
	return kinds
}

// root returns the record of a kind, or says why the cluster takes no such object.
func (g *Generator) root(kind schema.GroupVersionKind) (*record, error) {
	_, err := g.cluster.Create(wrap(empty(kind)))
	if refusal, ok := errors.AsType[*kubevet.Error](err); err != nil && (!ok || refusal.Status().Code != http.StatusUnprocessableEntity) {
		return nil, err
	}
	root := recordNamed(g.cluster.Gates().Release(), apimodel.NameOf(kind))
	if root == nil {
		return nil, fmt.Errorf("%s is not a built-in kind", kind)
	}
	return root, nil
}

// Valid returns an object that the cluster accepts, with no field that it would drop.
func (g *Generator) Valid(kind schema.GroupVersionKind) (Object, error) {
	root, err := g.root(kind)
	if err != nil {
		return nil, err
	}
	g.focus, g.lavish = nil, false
	check := func(obj Object) error { return whole(g.cluster.Create(wrap(obj), strictly...)) }
	for range 1000 {
		obj := empty(kind)
		g.fill(obj, root, nil, 0)
		if meta, _ := obj["metadata"].(Object); meta["name"] == nil {
			obj["metadata"] = g.fresh(root.field("metadata").value, Object{"name": nil}, 0)
		}
		if err = check(obj); err == nil {
			size := min(len(g.places(obj, root, Body)), 30) + 10
			g.grow(obj, root, Body, g.rand.Intn(size)+1, check)
			return obj, nil
		}
	}
	return nil, fmt.Errorf("found no valid %s: %w", kind.Kind, err)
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

func (g *Generator) rootOf(obj Object, part Part) (*record, error) {
	kind := wrap(obj).GroupVersionKind()
	if part != Body {
		if err := g.cluster.API().Subresource(kind, string(part)); err != nil {
			return nil, err
		}
	}
	root := recordNamed(g.cluster.Gates().Release(), apimodel.NameOf(kind))
	if root == nil || root.field("metadata") == nil {
		return nil, fmt.Errorf("%q is not a built-in kind of %s", kind, g.cluster.Gates().Release())
	}
	return root, nil
}

var strictly = []kubevet.Option{kubevet.UnknownFields(kubevet.Strict), kubevet.TypedResult()}

var errDropped = errors.New("a field's gate is off")

func whole(result kubevet.Result, err error) error {
	if err == nil && len(result.Dropped) > 0 {
		return errDropped
	}
	return err
}

func empty(kind schema.GroupVersionKind) Object {
	return Object{"apiVersion": kind.GroupVersion().String(), "kind": kind.Kind}
}

func wrap(obj Object) *unstructured.Unstructured { return &unstructured.Unstructured{Object: obj} }
