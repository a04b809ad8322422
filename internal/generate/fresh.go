package generate

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// maxDepth ends the descent into a definition that contains itself.
const maxDepth = 12

// fresh returns a new, plausible value. It keeps to outline, a part of a shape, unless that is nil.
func (g *Generator) fresh(v *value, outline any, depth int) any {
	switch {
	case v.record != nil:
		node := Object{}
		fields, _ := outline.(Object)
		g.fill(node, v.record, fields, depth)
		return node
	case v.limits != nil && v.scalar == "":
		if least, _ := boundsOf(v); outline != nil { // one item is enough to hold what is wanted
			return g.collection(v, max(least, 1), outline, depth)
		}
		return g.collection(v, g.lengthOf(v), outline, depth)
	case v.items != nil:
		outlines, given := outline.([]any)
		if !given {
			outlines = make([]any, 1+g.rand.Intn(5)/4)
		}
		list := make([]any, len(outlines))
		for i := range list {
			list[i] = g.fresh(v.items, outlines[i], depth+1)
		}
		return list
	case v.entries != nil:
		outlines, given := outline.(Object)
		if !given {
			outlines = Object{pick(g, v.keys).(string): nil}
		}
		entries := Object{}
		for _, key := range sortedKeys(outlines) {
			entries[key] = g.freshEntry(v.entries, key, outlines[key], depth)
		}
		return entries
	case outline != nil:
		return runtime.DeepCopyJSONValue(outline)
	case g.learned[v] != nil && g.chance(60):
		return pick(g, g.learned[v])
	}
	return runtime.DeepCopyJSONValue(pick(g, v.good))
}

// freshEntry returns a map's value for a key.
func (g *Generator) freshEntry(v *value, key string, outline any, depth int) any {
	if _, isStruct := outline.(Object); isStruct && v.record == nil { // the shape is another version's
		outline = nil
	}
	if outline == nil && (v.scalar == apimodel.String || v.scalar == apimodel.Quantity) && words().values[key] != nil {
		return pick(g, words().values[key])
	}
	return g.fresh(v, outline, depth+1)
}

// fill gives an empty struct the fields of outline and of one of its shapes, a member of
// its union, its required fields, and now and then an optional one.
func (g *Generator) fill(node Object, r *record, outline Object, depth int) {
	if depth > maxDepth {
		return
	}
	wanted := Object{}
	if r.shapes != nil {
		maps.Copy(wanted, pick(g, r.shapes).(Object))
	}
	maps.Copy(wanted, outline)
	if r.union != nil && !slices.ContainsFunc(r.union, func(f *field) bool { _, ok := wanted[f.name]; return ok }) {
		wanted[pick(g, r.union).name] = nil
	}
	for _, f := range r.fields {
		part, ok := wanted[f.name]
		if ok || f.required || g.lavish && g.rand.Intn(len(r.fields)+1) == 0 && !slices.Contains(r.union, f) {
			node[f.name] = g.fresh(f.value, part, depth+1)
		}
	}
	for _, f := range r.fields {
		if member := discriminator(f.value, outline); member != "" && wanted[f.name] == nil {
			node[f.name] = member
		}
	}
}

// discriminator returns the member of an enum that names a field of an outline, as type: Redirect names redirect, or "".
func discriminator(v *value, outline Object) string {
	for i := 0; v.limits != nil && i < len(v.limits.Enum); i++ {
		member, _ := v.limits.Enum[i].(string)
		for name := range outline {
			if strings.EqualFold(name, member) {
				return member
			}
		}
	}
	return ""
}

// overlay lays one of a record's shapes over a struct.
func (g *Generator) overlay(node Object, r *record) {
	shape := pick(g, r.shapes).(Object)
	for _, f := range r.fields {
		if part, ok := shape[f.name]; ok {
			r.makeRoom(node, f)
			node[f.name] = g.fresh(f.value, part, 1)
		}
	}
}

// makeRoom removes the other members of the union that f belongs to, if any.
func (r *record) makeRoom(node Object, f *field) {
	if slices.Contains(r.union, f) {
		for _, member := range r.union {
			if member != f {
				delete(node, member.name)
			}
		}
	}
}

func pick[T any](g *Generator, list []T) T { return list[g.rand.Intn(len(list))] }

func (g *Generator) chance(percent int) bool { return g.rand.Intn(100) < percent }

func sortedKeys(node Object) []string { return slices.Sorted(maps.Keys(node)) }
