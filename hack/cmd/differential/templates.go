package main

import (
	"embed"
	"io/fs"
	"maps"
	"math/rand"
	"slices"
	"strconv"
	"strings"
	"sync"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

//go:embed admission/*.yaml
var templateFiles embed.FS

// templates holds the top-level entries of admission/*.yaml. They are JSON values with chance in them:
//
//	$name               the template of that name
//	{$one: [a, b]}      one of these
//	{$some: [a, b]}     a list that has each of these half of the time
//	{$use: name, k: v}  that template, with these fields in place of its own
//	{key~30: v}         a field that is there 30% of the time
//	[{$odds: 30, k: v}] an item that is there 30% of the time
//	<word>              a string that the caller gives
var templates = sync.OnceValue(func() object {
	all := object{}
	for _, name := range must(fs.Glob(templateFiles, "admission/*.yaml")) {
		text := must(yaml.YAMLToJSONStrict(must(templateFiles.ReadFile(name))))
		must(text, utiljson.Unmarshal(text, &all))
	}
	return all
})

// A filler makes values of templates.
type filler struct {
	*rand.Rand
	words map[string]string
}

func (f filler) chance(percent int) bool { return f.Intn(100) < percent }

func (f filler) object(name string) object { return f.fill("$" + name).(object) }

func (f filler) objects(name string) (objects []object) {
	for _, item := range f.fill("$" + name).([]any) {
		objects = append(objects, item.(object))
	}
	return objects
}

func (f filler) fill(node any) any {
	switch node := node.(type) {
	case string:
		if name, ok := strings.CutPrefix(node, "$"); ok {
			if templates()[name] == nil {
				panic("no template is named " + name)
			}
			return f.fill(templates()[name])
		} else if word, ok := f.words[node]; ok {
			return word
		}
	case []any:
		list := []any{}
		for _, item := range node {
			if odds, ok := at(item, []any{"$odds"}).(int64); !ok || f.chance(int(odds)) {
				list = append(list, f.fill(item))
			}
		}
		return list
	case object:
		return f.fillObject(node)
	}
	return node
}

func (f filler) fillObject(node object) any {
	if choices, ok := node["$one"].([]any); ok {
		return f.fill(choices[f.Intn(len(choices))])
	} else if choices, ok := node["$some"].([]any); ok {
		return f.fill(slices.DeleteFunc(slices.Clone(choices), func(any) bool { return f.chance(50) }))
	}
	filled := object{}
	if name, ok := node["$use"].(string); ok {
		filled = f.object(name)
	}
	for _, key := range slices.Sorted(maps.Keys(node)) {
		name, odds, optional := strings.Cut(key, "~")
		if strings.HasPrefix(key, "$") {
			continue
		}
		if delete(filled, name); !optional || f.chance(must(strconv.Atoi(odds))) {
			filled[name] = f.fill(node[key])
		}
	}
	return filled
}
