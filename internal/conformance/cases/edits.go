package cases

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Edits maps paths, such as "spec.ports[0].port" or "metadata.labels[a.io/b]",
// to new values. Nil removes a field.
type Edits = map[string]any

var pathStep = regexp.MustCompile(`\[[^\]]*\]|[^.\[]+`)

// Apply makes edits to obj, parents first. It adds what a path needs: maps, and
// one item at the end of a list.
func Apply(obj Object, edits Edits) error {
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		if _, err := edit(obj, pathStep.FindAllString(path, -1), edits[path]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func edit(node any, path []string, value any) (any, error) {
	if len(path) == 0 {
		return value, nil
	}
	key, bracketed := strings.CutPrefix(strings.TrimSuffix(path[0], "]"), "[")
	fields, isMap := node.(Object)
	if i, err := strconv.Atoi(key); bracketed && !isMap && err == nil {
		list, _ := node.([]any)
		if i < 0 || i > len(list) {
			return nil, fmt.Errorf("the list has %d items", len(list))
		} else if i == len(list) {
			list = append(list, nil)
		}
		list[i], err = edit(list[i], path[1:], value)
		return list, err
	}
	if node == nil {
		fields = Object{}
	} else if !isMap {
		return nil, fmt.Errorf("%v has no field %q", node, key)
	}
	child, err := edit(fields[key], path[1:], value)
	if fields[key] = child; child == nil {
		delete(fields, key)
	}
	return fields, err
}

// diff adds the edits that turn one value into another.
func diff(edits Edits, path string, from, to any) {
	fromFields, _ := from.(Object)
	toFields, _ := to.(Object)
	fromList, _ := from.([]any)
	toList, _ := to.([]any)
	switch {
	case reflect.DeepEqual(from, to):
	case fromFields != nil && toFields != nil:
		for _, key := range keys(fromFields, toFields) {
			diff(edits, child(path, key), fromFields[key], toFields[key])
		}
	case len(fromList) > 0 && len(fromList) == len(toList):
		for i := range fromList {
			diff(edits, fmt.Sprintf("%s[%d]", path, i), fromList[i], toList[i])
		}
	default:
		edits[path] = to
	}
}

func keys(a, b Object) []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(all)
	return slices.Compact(all)
}

func child(path, key string) string {
	if key == "" || strings.ContainsAny(key, ".[") {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

// expand replaces each {$repeat: [n, item]} by n copies of a string, of a list's
// items or of a map's entries, with their number in place of "$i".
func expand(node any) any {
	switch node := node.(type) {
	case []any:
		for i := range node {
			node[i] = expand(node[i])
		}
	case Object:
		if args, _ := node["$repeat"].([]any); len(args) == 2 {
			n, _ := args[0].(int64)
			return repeat(int(n), expand(args[1]))
		}
		for key := range node {
			node[key] = expand(node[key])
		}
	}
	return node
}

func repeat(n int, item any) any {
	if text, ok := item.(string); ok {
		return strings.Repeat(text, n)
	}
	list, fields := []any{}, Object{}
	for i := range n {
		switch item := numbered(item, i).(type) {
		case []any:
			list = append(list, item...)
		case Object:
			maps.Copy(fields, item)
		}
	}
	if len(fields) > 0 {
		return fields
	}
	return list
}

func numbered(node any, i int) any {
	switch node := node.(type) {
	case string:
		return strings.ReplaceAll(node, "$i", strconv.Itoa(i))
	case []any:
		list := make([]any, len(node))
		for j := range node {
			list[j] = numbered(node[j], i)
		}
		return list
	case Object:
		fields := Object{}
		for key, value := range node {
			fields[numbered(key, i).(string)] = numbered(value, i)
		}
		return fields
	}
	return node
}
