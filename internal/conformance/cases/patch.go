package cases

import (
	"fmt"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet/registry"
)

// PatchTypes are the ways in which [Request.AsPatch] can send a change.
var PatchTypes = []string{"apply", "json", "merge", "strategic"}

// AsPatch returns the request with the change from its old object to its object
// sent as a patch. An apply sends the whole object, with force, and may create it.
func (r Request) AsPatch(patchType string) (Request, error) {
	r.Operation, r.PatchType = "PATCH", patchType
	switch {
	case patchType == "apply":
		r.Force = true
	case r.OldObject == nil:
		return r, fmt.Errorf("a patch of type %q needs an old object", patchType)
	case patchType == "json":
		r.Patch = operations([]Object{}, "", r.OldObject, r.Object)
	case patchType == "merge":
		r.Patch = mergePatch(r.OldObject, r.Object)
	case patchType == "strategic":
		r.Patch = strategicPatch(r.OldObject, r.Object)
	default:
		return r, fmt.Errorf("the patch type %q is none of %q", patchType, PatchTypes)
	}
	return r, nil
}

func mergePatch(from, to Object) Object {
	patch := Object{}
	for _, key := range keys(from, to) {
		before, wasObject := from[key].(Object)
		after, isObject := to[key].(Object)
		if reflect.DeepEqual(from[key], to[key]) {
			continue
		} else if patch[key] = to[key]; wasObject && isObject {
			patch[key] = mergePatch(before, after)
		}
	}
	return patch
}

// strategicPatch has the directives that kubectl would send. Where those cannot
// be worked out, as for a list item without its key, it is the merge patch.
func strategicPatch(from, to Object) Object {
	var patch Object
	if typed := registry.Builtin().NewTyped((&unstructured.Unstructured{Object: from}).GroupVersionKind()); typed != nil {
		text, err := strategicpatch.CreateTwoWayMergePatch(flow(from), flow(to), typed)
		if err == nil && utiljson.Unmarshal(text, &patch) == nil {
			return patch
		}
	}
	return mergePatch(from, to)
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// operations appends those of a JSON patch that turn one value into another.
func operations(list []Object, path string, from, to any) []Object {
	before, wasObject := from.(Object)
	after, isObject := to.(Object)
	oldItems, _ := from.([]any)
	items, _ := to.([]any)
	switch {
	case reflect.DeepEqual(from, to):
	case wasObject && isObject:
		for _, key := range keys(before, after) {
			list = operations(list, path+"/"+pointerEscapes.Replace(key), before[key], after[key])
		}
	case len(oldItems) > 0 && len(oldItems) == len(items):
		for i := range items {
			list = operations(list, fmt.Sprint(path, "/", i), oldItems[i], items[i])
		}
	case from == nil:
		list = append(list, Object{"op": "add", "path": path, "value": to})
	case to == nil:
		list = append(list, Object{"op": "remove", "path": path})
	default:
		list = append(list, Object{"op": "replace", "path": path, "value": to})
	}
	return list
}
