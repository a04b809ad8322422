package generate

import (
	"maps"
	"slices"
)

// grow makes plausible changes to obj in place, and takes back each that fails the check and cannot be repaired.
func (g *Generator) grow(obj Object, root *record, part Part, steps int, check func(Object) error) {
	for range steps {
		places := g.places(obj, root, part)
		if len(places) == 0 {
			continue
		}
		unset := g.chance(60)
		p := g.choose(places, func(p place) bool { return !unset || !p.isSet() })
		before := maps.Clone(p.node)
		for range 2 {
			g.change(p)
			if root.rules == nil && check(obj) == nil {
				break
			}
			if root.rules != nil && g.settle(obj, root, part, check) {
				break
			}
			clear(p.node)
			maps.Copy(p.node, before)
		}
	}
}

// settle repairs obj in place, if a few steps can.
func (g *Generator) settle(obj Object, root *record, part Part, check func(Object) error) bool {
	repaired, err := g.repair(obj, root, part, 6, check)
	if err == nil {
		repaired = maps.Clone(repaired) // it may be obj itself
		clear(obj)
		maps.Copy(obj, repaired)
	}
	return err == nil
}

// change gives a place a plausible value, or one more item. It changes no
// list or map in place, so a shallow copy of the site can undo it.
func (g *Generator) change(p place) {
	g.lavish = g.chance(50)
	if len(p.record.shapes) > 1 && p.node["metadata"] == nil && g.chance(6) {
		g.overlay(p.node, p.record)
		return
	}
	v, name := p.field.value, p.field.name
	p.record.makeRoom(p.node, p.field)
	list, _ := p.node[name].([]any)
	entries, _ := p.node[name].(Object)
	switch {
	case v.items != nil && list != nil && g.chance(85):
		p.node[name] = append(slices.Clip(list), g.fresh(v.items, nil, 1))
	case v.entries != nil && entries != nil && g.chance(85):
		entries = maps.Clone(entries)
		maps.Copy(entries, g.fresh(v, nil, 1).(Object))
		p.node[name] = entries
	case v.record != nil && entries != nil && g.chance(80): // keep what has grown there
		g.focus = v.record
		if len(v.record.fields) > 0 {
			entries = maps.Clone(entries)
			p.node[name] = entries
			g.change(place{site{entries, v.record}, pick(g, v.record.fields)})
		}
	default:
		p.node[name] = g.fresh(v, nil, 1)
		if inner := v.innermost(); inner.record != nil {
			g.focus = inner.record
		}
	}
}

// innermost returns v without its lists and maps.
func (v *value) innermost() *value {
	switch {
	case v.items != nil:
		return v.items.innermost()
	case v.entries != nil:
		return v.entries.innermost()
	}
	return v
}
