package generate

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// Mutate returns a near miss: a copy of obj with one to three fields changed in one part,
// with no regard for the rules. Every value keeps its JSON type.
func (g *Generator) Mutate(obj Object, part Part) (Object, error) {
	root, err := g.rootOf(obj, part)
	if err != nil {
		return nil, err
	}
	obj = runtime.DeepCopyJSON(obj)
	for range pick(g, []int{1, 1, 1, 2, 2, 3}) {
		if places := g.places(obj, root, part); len(places) > 0 {
			set := g.chance(55)
			// A kind's rules are mostly about its own fields, not about those of the built-in types within it.
			if own := slices.DeleteFunc(slices.Clone(places), func(p place) bool { return p.field.value.innermost().limits == nil }); len(own) > 0 && g.chance(70) {
				places = own
			}
			g.mutate(g.choose(places, func(p place) bool { return !set || p.isSet() }))
		}
	}
	return obj, nil
}

func (g *Generator) mutate(p place) {
	v, name := p.field.value, p.field.name
	g.lavish = g.chance(50)
	switch {
	case p.isSet() && g.chance(18):
		delete(p.node, name)
	case g.chance(20):
		g.change(p)
	case p.isSet():
		p.node[name] = g.spoil(v, p.node[name])
	case v.scalar == "" && g.chance(50), g.chance(20): // perhaps a second member of a union
		p.node[name] = g.fresh(v, nil, 1)
	default:
		p.node[name] = g.spoil(v, g.fresh(v, nil, 1))
	}
}

// spoil returns a value that is a little off. It may change node in place.
func (g *Generator) spoil(v *value, node any) any {
	list, _ := node.([]any)
	fields, _ := node.(Object)
	if v.limits != nil && v.scalar == "" && g.chance(15) {
		if resized := g.overBound(v); resized != nil {
			return resized
		}
	}
	switch {
	case v.items != nil:
		return g.spoilList(v.items, list)
	case v.entries != nil:
		return g.spoilMap(v, fields)
	case v.record == nil:
		return g.spoilScalar(v, node)
	case fields == nil || len(v.record.fields) == 0 || g.chance(15):
		return Object{}
	}
	set := g.chance(70)
	g.mutate(g.choose(placesOf(nil, []site{{fields, v.record}}), func(p place) bool { return !set || p.isSet() }))
	return fields
}

// limits are the lengths at which lists and strings tend to end.
var (
	listLimits   = []int{2, 3, 4, 8, 16, 20, 32, 64}
	stringLimits = []int{15, 32, 52, 63, 63, 63, 64, 128, 253, 253, 256, 1024}
)

func (g *Generator) spoilList(item *value, list []any) []any {
	if len(list) == 0 || g.chance(10) {
		return []any{}
	}
	i := g.rand.Intn(len(list))
	switch n := g.rand.Intn(100); {
	case n < 20:
		return append(list, runtime.DeepCopyJSONValue(list[i]))
	case n < 30:
		return append(list, g.spoil(item, runtime.DeepCopyJSONValue(list[i])))
	case n < 38:
		return slices.Delete(list, i, i+1)
	case n < 42:
		slices.Reverse(list)
	case n < 46 && len(sitesIn(nil, item, list[i])) < 4:
		for limit := pick(g, listLimits) + g.rand.Intn(2); len(list) < limit; {
			list = append(list, numbered(item, runtime.DeepCopyJSONValue(list[i]), len(list)))
		}
	default:
		list[i] = g.spoil(item, list[i])
	}
	return list
}

// numbered makes an item differ from its copies, where it is or has a name.
func numbered(v *value, item any, n int) any {
	if text, ok := item.(string); ok && v.scalar == apimodel.String && !v.closed {
		return text + strconv.Itoa(n)
	}
	if fields, ok := item.(Object); ok && v.record != nil && v.record.field("name") != nil && fields["name"] != nil {
		fields["name"] = numbered(v.record.field("name").value, fields["name"], n)
	}
	return item
}

func (g *Generator) spoilMap(v *value, entries Object) Object {
	if len(entries) == 0 || g.chance(10) {
		return Object{}
	}
	key := pick(g, sortedKeys(entries))
	switch n := g.rand.Intn(100); {
	case n < 15:
		delete(entries, key)
	case n < 35:
		entries[g.spoilText(key)] = runtime.DeepCopyJSONValue(entries[key])
	case n < 50:
		entries[pick(g, words().odd["<string>"]).(string)] = runtime.DeepCopyJSONValue(entries[key])
	default:
		entries[key] = g.spoil(v.entries, entries[key])
	}
	return entries
}

func (g *Generator) spoilScalar(v *value, node any) any {
	switch node := node.(type) {
	case bool:
		if v.scalar == apimodel.Boolean {
			return !node
		}
	case int64:
		if math.MinInt32 < node && node < math.MaxInt32 && g.chance(30) {
			return node + pick(g, []int64{-1, 1})
		}
	case string:
		if v.scalar == apimodel.String && !v.closed && g.chance(35) {
			return g.spoilText(node)
		}
	}
	if v.limits != nil && g.chance(30) { // a rule may refuse what the schema allows
		return g.fresh(v, nil, 1)
	}
	return runtime.DeepCopyJSONValue(pick(g, v.odd))
}

func (g *Generator) spoilText(text string) string {
	switch g.rand.Intn(8) {
	case 0:
		return strings.ToUpper(text)
	case 1:
		return strings.ToLower(text) + pick(g, []string{"", "x"})
	case 2:
		return text + pick(g, []string{"-", ".", "/", " ", "_", ":", "\n", "=", "/.."})
	case 3:
		return pick(g, []string{"-", ".", "/", " ", "_", "1", "*."}) + text
	case 4:
		g.noise.Fuzz(&text)
		return text
	}
	return text + strings.Repeat("x", max(0, pick(g, stringLimits)+g.rand.Intn(2)-len(text)))
}
