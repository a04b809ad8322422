package generate

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	fieldpkg "k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/decode"
)

// A Search looks for an object that one cluster accepts, and that something else has against it.
type Search struct {
	Kind schema.GroupVersionKind
	// Path leads to the field to vary. It has names alone: a list or a map stands for its items.
	Path []string
	// Values are tried first, at the innermost level of the field.
	Values []any
	// Other, if not nil, has another schema for the kind, whose bounds and rules are tried too.
	Other *Generator
	// Check says why the generator's cluster does not accept an object.
	Check func(Object) error
	// Wanted is asked only about an object that it accepts.
	Wanted func(Object) bool
	// GiveUp is asked between the checks. An object that has been found is still shrunk.
	GiveUp func() bool
}

// Find returns the smallest object that it can find for a search, or nil.
func (g *Generator) Find(s Search) Object {
	root, err := g.root(s.Kind, Body)
	if err != nil {
		return nil
	}
	g.giveUp = s.GiveUp
	defer func() { g.giveUp = nil }()
	var outline any
	for _, name := range slices.Backward(s.Path) {
		outline = Object{name: outline}
	}
	wanted, _ := outline.(Object)
	base, _ := g.start(s.Kind, root, wanted, func(obj Object) error {
		if err := s.Check(obj); err != nil || len(s.Path) == 0 || len(spotsAt(obj, root, s.Path)) > 0 {
			return err
		}
		return slices.Repeat(faults{fieldpkg.Required(nil, "")}, 200) // worse than any error
	})
	part := Body
	if len(s.Path) > 0 && s.Path[0] == string(Status) {
		part = Status
	}
	roots := []*record{root}
	if s.Other != nil {
		if other, err := s.Other.root(s.Kind, Body); err == nil {
			roots = append(roots, other)
			s.Values = slices.Concat(s.Values, edgesAt(other, s.Path))
		}
	}
	for try := 0; base != nil && try < len(s.Values)+200 && !g.givesUp(); try++ {
		obj := runtime.DeepCopyJSON(base)
		if try > 0 {
			g.vary(obj, pick(g, roots), s, try-1)
		}
		if obj, err = g.repair(obj, root, part, 3, s.Check); err != nil {
			continue
		}
		if s.Wanted(obj) {
			return Shrink(obj, func(obj Object) bool { return s.Check(obj) == nil && s.Wanted(obj) })
		}
		if len(s.Path) == 0 || len(spotsAt(obj, root, s.Path)) > 0 && g.chance(30) && decode.Measure(obj).Bytes < 4096 {
			base = obj // so that changes add up
		}
	}
	return nil
}

// edgesAt returns some values that a schema does not allow for the scalar at a path.
func edgesAt(r *record, path []string) (odd []any) {
	for _, name := range path {
		if r == nil || r.field(name) == nil {
			return nil
		}
		v := r.field(name).value.innermost()
		r, odd = v.record, v.odd
	}
	return odd[:min(len(odd), 50)]
}

// spotsAt returns the spots at a path of names that are set.
func spotsAt(obj Object, root *record, path []string) (spots []spot) {
	sites := []site{{obj, root}}
	for _, name := range path {
		spots = nil
		var inner []site
		for _, s := range sites {
			if f := s.record.field(name); f != nil && s.node[name] != nil {
				spots = append(spots, spot{place: place{s, f}})
				inner = append(inner, slices.DeleteFunc(sitesIn(nil, f.value, s.node[name]), func(s site) bool { return s.record != f.value.innermost().record })...)
			}
		}
		sites = inner
	}
	return spots
}

// vary changes the field that a search is about, or one within it.
func (g *Generator) vary(obj Object, root *record, s Search, try int) {
	places := placesOf(nil, sitesIn(nil, &value{record: root}, obj))
	if spots := spotsAt(obj, root, s.Path); len(spots) > 0 {
		p := pick(g, spots).place
		if try < len(s.Values) {
			p.node[p.field.name] = wrapped(p.field.value, s.Values[try])
			return
		}
		if v := p.field.value; v.limits != nil && v.scalar == "" && g.chance(20) {
			if resized := g.overBound(v); resized != nil {
				p.node[p.field.name] = resized
				return
			}
		}
		places = placesOf([]place{p}, sitesIn(nil, p.field.value, p.node[p.field.name]))
	}
	for range 1 + g.rand.Intn(2) {
		if p := g.choose(places, func(p place) bool { return p.field.inRule || g.chance(20) }); g.chance(50) {
			g.change(p)
		} else {
			g.mutate(p)
		}
	}
}

// wrapped puts a value into the lists and maps of v.
func wrapped(v *value, inner any) any {
	switch {
	case v.items != nil:
		return []any{wrapped(v.items, inner)}
	case v.entries != nil:
		return Object{v.keys[0].(string): wrapped(v.entries, inner)}
	}
	return inner
}

// Shrink returns obj without any field or item that holds does not need. It takes obj over.
func Shrink(obj Object, holds func(Object) bool) Object {
	for s := (shrinker{holds: func() bool { return holds(obj) }, progress: true}); s.progress; {
		s.progress = false
		s.shrink(obj, nil)
	}
	return obj
}

type shrinker struct {
	holds    func() bool
	progress bool
}

// shrink works in place. Set puts another list in the place of node.
func (s *shrinker) shrink(node any, set func(any)) {
	switch node := node.(type) {
	case Object:
		for _, key := range sortedKeys(node) {
			value := node[key]
			if delete(node, key); s.holds() {
				s.progress = true
				continue
			}
			node[key] = value
			s.shrink(value, func(list any) { node[key] = list })
		}
	case []any:
		for i := len(node) - 1; i >= 0; i-- {
			shorter := slices.Delete(slices.Clone(node), i, i+1)
			if set(shorter); s.holds() {
				node, s.progress = shorter, true
				continue
			}
			set(node)
			s.shrink(node[i], func(list any) { node[i] = list })
		}
	}
}
