package main

import (
	"fmt"
	"slices"
	"strings"
)

// samePlace reports whether two objects have one name and namespace.
func samePlace(a, b object) bool {
	return metadata(a)["name"] == metadata(b)["name"] && metadata(a)["namespace"] == metadata(b)["namespace"]
}

func metadata(obj object) object {
	meta, _ := obj["metadata"].(object)
	return meta
}

// shrinkStored removes stored objects, in groups and then singly, for as long as the two sides disagree in the same way.
func (t *tester) shrinkStored(c comparison) (comparison, error) {
	signature, namespace := c.signature(), metadata(c.obj)["namespace"]
	isPolicy := func(obj object) bool { return strings.Contains(fmt.Sprint(obj["kind"]), "AdmissionPolicy") }
	home := func(obj object) bool { return obj["kind"] == "Namespace" && metadata(obj)["name"] == namespace }
	// Each returns an object's group, or nil for one that stays.
	for _, groupOf := range []func(object) any{
		func(obj object) any { return map[bool]any{true: "policies"}[isPolicy(obj)] },
		func(obj object) any {
			return map[bool]any{true: "elsewhere"}[!isPolicy(obj) && metadata(obj)["namespace"] != namespace && !home(obj)]
		},
		func(obj object) any { return strings.TrimSuffix(fmt.Sprint(obj["kind"]), "Binding") },
		func(obj object) any {
			return fmt.Sprint(strings.TrimSuffix(fmt.Sprint(obj["kind"]), "Binding"), metadata(obj)["namespace"], metadata(obj)["name"])
		},
	} {
		tried := map[any]bool{nil: true}
		for _, obj := range c.stored {
			w, group := c.write, groupOf(obj)
			if tried[group] || t.shrinks == 0 {
				continue
			}
			tried[group] = true
			w.stored = slices.DeleteFunc(slices.Clone(w.stored), func(other object) bool {
				return groupOf(other) == group && !home(other) && (!w.held || !samePlace(other, w.old))
			})
			compared, err := t.compare([]write{w})
			if err != nil {
				return c, err
			}
			if compared[0].mismatches != nil && compared[0].signature() == signature {
				c = compared[0]
			}
		}
	}
	return c, nil
}
