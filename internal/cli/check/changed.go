package check

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// inManifest rewrites the list indexes in a path from the merged object's to
// the manifest's. They differ where the stored object has items of its own,
// such as an injected container. A path into one of those ends at its list.
func (a *Answer) inManifest(e *load.Entry, path string) string {
	if a.old == nil {
		return path
	}
	var out strings.Builder
	node, value := e.Node, any(a.old.merged)
	for rest := path; rest != ""; {
		name, after := manifest.CutStep(rest)
		step := rest[:len(rest)-len(after)]
		items, isList := value.([]any)
		if index, err := strconv.Atoi(name); isList && err == nil && index >= 0 && index < len(items) && node.Kind == manifest.Sequence {
			value = items[index]
			if index = itemLike(node, index, value); index < 0 {
				return out.String()
			}
			node, step = &node.Children[index], "["+strconv.Itoa(index)+"]"
		} else {
			fields, _ := value.(map[string]any)
			if node, value = node.Get(name), fields[name]; node == nil {
				return out.String() + rest
			}
		}
		out.WriteString(step)
		rest = after
	}
	return out.String()
}

// itemLike returns the index in list of the item that is item, which stands at
// index in the merged list, or -1.
func itemLike(list *manifest.Node, index int, item any) int {
	fields, _ := item.(map[string]any)
	for _, key := range []string{"mountPath", "containerPort", "port", "name"} { // the usual merge keys
		if fields[key] == nil {
			continue
		}
		text := fmt.Sprint(fields[key])
		for i := range list.Children {
			// Items of the stored object only ever push the manifest's back.
			if i = (min(index, len(list.Children)-1) - i + len(list.Children)) % len(list.Children); list.Children[i].GetText(key) == text {
				return i
			}
		}
		return -1
	}
	if index < len(list.Children) {
		return index
	}
	return -1
}

// changed narrows a place that is a whole list or mapping, such as a Pod's
// spec, to the first value in it that the new manifest changes.
func (a *Answer) changed(place manifest.Place) manifest.Place {
	if place.Value.IsScalar() || place.OnKey {
		return place
	}
	if change, ok := a.old.changes[place.Value]; ok {
		return change
	}
	return place
}

// noteChanges records, for each list and mapping at or under a place, the first
// value in it that differs from old. It returns that of the place itself.
func (a *applied) noteChanges(at manifest.Place, old any) (first manifest.Place, changed bool) {
	node := at.Value
	visit := func(child manifest.Place, old any) {
		if change, ok := a.noteChanges(child, old); ok && !changed {
			first, changed = change, true
		}
	}
	switch old := old.(type) {
	case map[string]any:
		for key, value := range node.Entries() {
			visit(manifest.Place{Key: key, Value: value}, old[key.Text])
		}
	case []any:
		for i := 0; i < len(node.Children) && node.Kind == manifest.Sequence; i++ {
			visit(manifest.Place{Value: &node.Children[i]}, counterpart(old, i, node.Children[i].GetText("name")))
		}
	case nil:
		return at, len(node.Children) > 0 || node.IsScalar() && !isZero(node.Scalar())
	default:
		return at, !node.IsScalar() || !sameScalar(node.Scalar(), old)
	}
	if changed {
		a.changes[node] = first
	}
	return first, changed
}

// nearby is how many injected items may come before an item's counterpart.
const nearby = 16

func counterpart(old []any, index int, name string) any {
	if index >= len(old) {
		return nil
	}
	for _, item := range old[index:min(len(old), index+nearby)] {
		if fields, _ := item.(map[string]any); name != "" && fields["name"] == name {
			return item
		}
	}
	return old[index]
}

func isZero(value any) bool {
	return value == nil || value == "" || value == false || value == int64(0)
}

// sameScalar allows for the server's spelling of a quantity.
func sameScalar(value, stored any) bool {
	if value == stored {
		return true
	}
	text := fmt.Sprint(value)
	if len(text) > 20 || strings.ContainsAny(text, "eE") {
		return false
	}
	quantity, err := resource.ParseQuantity(text)
	return err == nil && quantity.String() == stored
}
