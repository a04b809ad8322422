package generate

import (
	"fmt"
	"slices"
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// boundsOf returns how many items a list or a map that was made from a schema may have.
func boundsOf(v *value) (least, most int) {
	low, high := v.limits.MinItems, v.limits.MaxItems
	if v.entries != nil {
		low, high = v.limits.MinProperties, v.limits.MaxProperties
	}
	return int(min(ptr.Deref(low, 0), longestList)), int(min(ptr.Deref(high, longestList), longestList))
}

func (g *Generator) lengthOf(v *value) int {
	n := 1 + g.rand.Intn(5)/3
	if v.lengths != nil && g.chance(15) {
		n = pick(g, v.lengths)
	}
	least, most := boundsOf(v)
	return max(least, min(n, most))
}

// collection returns a list or a map of n items, each of which keeps to outline.
// The items of a set differ, and those of a map list differ in their keys.
func (g *Generator) collection(v *value, n int, outline any, depth int) any {
	if v.entries != nil {
		entries := Object{}
		for len(entries) < n {
			key := pick(g, v.keys).(string)
			if _, taken := entries[key]; taken {
				key += strconv.Itoa(len(entries))
			}
			entries[key] = g.fresh(v.entries, outline, depth+1)
		}
		return entries
	}
	listType, _ := v.limits.Extensions.GetString(apimodel.ListTypeExtension)
	keys, list, seen := apimodel.ListKeys(v.limits), []any{}, map[string]bool{}
	for tries, spare := 0, 0; len(list) < n; tries++ {
		item := g.fresh(v.items, outline, depth+1)
		if seen[identity(item, keys)] && (listType == "set" || listType == "map") { // the usual values may be used up
			spare++
			item = renumbered(v.items, item, keys, spare)
		}
		if id := identity(item, keys); !seen[id] || listType != "set" && listType != "map" || tries > 8*n {
			seen[id], list = true, append(list, item)
		}
	}
	return list
}

func identity(item any, keys []string) string {
	if fields, ok := item.(Object); ok && keys != nil {
		var values []any
		for _, key := range keys {
			values = append(values, fields[key])
		}
		item = values
	}
	return fmt.Sprintf("%#v", item)
}

// renumbered makes a scalar, or the first key of an item, differ from its copies.
func renumbered(v *value, item any, keys []string, n int) any {
	if v.many != nil && len(v.many()) > 0 {
		return v.many()[n%len(v.many())]
	}
	switch item := item.(type) {
	case int64:
		return item + int64(n)
	case Object:
		if keys != nil && v.record != nil && v.record.field(keys[0]) != nil && item[keys[0]] != nil {
			item[keys[0]] = renumbered(v.record.field(keys[0]).value, item[keys[0]], nil, n)
		}
		return item
	}
	return numbered(v, item, n)
}

// overBound returns a list or a map that is one item too short or too long, or nil if it has no bound.
func (g *Generator) overBound(v *value) any {
	lengths := slices.Clone(v.lengths)
	least, most := boundsOf(v)
	if least > 0 {
		lengths = append(lengths, least-1)
	}
	if most < longestList {
		lengths = append(lengths, most, most+1)
	}
	if lengths == nil {
		return nil
	}
	g.lavish = false
	return g.collection(v, pick(g, lengths), nil, 1)
}
