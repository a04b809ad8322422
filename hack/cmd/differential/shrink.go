package main

import (
	"maps"
	"reflect"
	"slices"
)

// shrink removes fields and items from a write for as long as the two sides disagree in the same way.
func (t *tester) shrink(c comparison) (comparison, error) {
	c, failure := t.shrinkStored(c)
	signature, budget := c.signature(), t.shrinks
	try := func(obj, old any) {
		w := c.write
		w.obj, _ = obj.(object)
		if !w.held {
			w.old, _ = old.(object)
		}
		if budget <= 0 || failure != nil || !sendable(w) || reflect.DeepEqual(w.obj, c.obj) && reflect.DeepEqual(w.old, c.old) ||
			w.user != nil && !samePlace(w.obj, c.obj) {
			return
		}
		budget--
		compared, err := t.compare([]write{w})
		if failure = err; err != nil || compared[0].mismatches == nil || compared[0].signature() != signature {
			return
		}
		if len(compared[0].want.Errors) <= len(c.want.Errors) { // smaller, and no harder to read
			c = compared[0]
		}
	}
	// Breadth first, so that large parts go before the budget does.
	for queue := [][]any{nil}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		steps := children(at(c.obj, parent), at(c.old, parent))
		for i := len(steps) - 1; i >= 0; i-- {
			path := append(slices.Clip(parent), steps[i])
			if parent == nil && (steps[i] == "apiVersion" || steps[i] == "kind") {
				continue
			}
			try(without(c.obj, path), without(c.old, path))
		}
		for _, step := range children(at(c.obj, parent), at(c.old, parent)) {
			queue = append(queue, append(slices.Clip(parent), step))
		}
	}
	return c, failure
}

// children returns the keys or indexes that either of two nodes has.
func children(a, b any) (steps []any) {
	fields, length := object{}, 0
	for _, node := range []any{a, b} {
		switch node := node.(type) {
		case object:
			maps.Copy(fields, node)
		case []any:
			length = max(length, len(node))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		steps = append(steps, key)
	}
	for i := range length {
		steps = append(steps, i)
	}
	return steps
}

// at returns the node at a path of keys and indexes, or nil.
func at(node any, path []any) any {
	for _, step := range path {
		fields, _ := node.(object)
		list, _ := node.([]any)
		node = nil
		if key, ok := step.(string); ok {
			node = fields[key]
		} else if i := step.(int); i < len(list) {
			node = list[i]
		}
	}
	return node
}

// without returns a node that lacks what is at a path, and shares the rest.
func without(node any, path []any) any {
	child := at(node, path[:1])
	if child == nil {
		return node
	}
	if fields, ok := node.(object); ok {
		fields = maps.Clone(fields)
		if delete(fields, path[0].(string)); len(path) > 1 {
			fields[path[0].(string)] = without(child, path[1:])
		}
		return fields
	}
	list, i := slices.Clone(node.([]any)), path[0].(int)
	if len(path) == 1 {
		return slices.Delete(list, i, i+1)
	}
	list[i] = without(child, path[1:])
	return list
}
