package manifest

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// otherNames gives the keys that a name in the server's paths may stand for,
// where more than the case differs, or from which the server fills it in.
var otherNames = map[string][]string{
	"attachedRequired":      {"attachRequired"},
	"clusterIPs":            {"clusterIP"},
	"data":                  {"stringData"},
	"dataSource":            {"dataSourceRef"},
	"dataSourceRef":         {"dataSource"},
	"default":               {"max"},
	"defaultRequest":        {"default", "max", "min"},
	"requests":              {"limits"},
	"downwarAPI":            {"downwardAPI"},
	"involvedObject":        {"regarding"},
	"matchLabelExpressions": {"matchExpressions"},
	"message":               {"note"},
	"name":                  {"generateName"},
	"persistentDisk":        {"gcePersistentDisk"},
	"podCIDRs":              {"podCIDR"},
	"reportingComponent":    {"reportingController"},
	"reportingController":   {"reportingComponent"},
	"serviceAccountName":    {"serviceAccount"},
}

// skippedLevels are the keys that the server's paths are known to leave out.
var skippedLevels = []string{"metadata", "spec", "template", "basic", "exactly", "requests", "limits", "items", "sources", "podFixed"}

// addedLevels are the names that the server's paths are known to put in.
var addedLevels = []string{"exactly", "limits", "strategy"}

// respell corrects the few paths of the server that lead to the wrong part of the object.
func respell(path string) string {
	if rest, ok := strings.CutPrefix(path, "metadata.taints"); ok {
		return "spec.taints" + rest
	}
	// spec.resources.containers[0][cpu].limits is spec.containers[0].resources.limits[cpu].
	if spec, rest, ok := strings.Cut(path, ".resources.containers["); ok && strings.HasSuffix(rest, "].limits") {
		index, name, _ := strings.Cut(strings.TrimSuffix(rest, ".limits"), "]")
		return spec + ".containers[" + index + "].resources.limits" + name
	}
	return path
}

// inSibling takes the next step in a map that the server merges into the one
// where a path is stuck, as it does stringData into data.
func (l *Locator) inSibling(parent *Node, stuck trail) (trail, bool) {
	if parent == nil || stuck.Key == nil {
		return trail{}, false
	}
	for _, name := range otherNames[stuck.Key.Text] {
		if sibling, ok := l.entry(parent, name); ok && strings.HasPrefix(stuck.rest, "[") {
			if next, ok := l.step(sibling.Value, stuck.rest); ok {
				return next, true
			}
		}
	}
	return trail{}, false
}

// detour goes on where a path does not fit the manifest, and returns stuck if
// nothing does. A request for a missing field is taken at its word, or else a
// field of that name anywhere near would hide the gap.
func (l *Locator) detour(stuck trail, missing bool) trail {
	name, rest := CutStep(stuck.rest)
	if stuck.Value.IsScalar() || stuck.Value == l.root || missing && rest == "" {
		return stuck
	}
	id := search{stuck.Value, stuck.rest, missing}
	if known, ok := l.searches[id]; ok {
		return known
	}
	end := stuck
	for _, below := range l.detours(stuck.Value) {
		if next := l.follow(below, stuck.rest, missing); next.rest == "" {
			end, end.within = next, stuck.Value
			break
		}
	}
	if end.rest != "" && rest != "" && slices.Contains(addedLevels, name) {
		if next := l.follow(stuck.Place, rest, missing); next.rest == "" {
			end = next
		}
	}
	l.searches[id] = end
	return end
}

// detours returns the places under n that a path may pass without naming them.
func (l *Locator) detours(n *Node) (places []Place) {
	if n.Kind == Sequence {
		for i := range n.Children[:min(len(n.Children), maxDetours)] {
			places = append(places, Place{Value: &n.Children[i]})
		}
		return places
	}
	for _, name := range skippedLevels {
		if place, ok := l.entry(n, name); ok {
			places = append(places, place)
		}
	}
	return places
}

// maxDetours bounds the items tried in a list whose index a path leaves out.
const maxDetours = 64

// findValue looks under the end of a trail for the key or scalar that a finding
// names. Of several, it prefers one whose key the path names too.
func (l *Locator) findValue(end trail, q Query) (Place, bool) {
	scope := end.Value
	if end.within != nil {
		scope = end.within
	}
	index := l.values[scope]
	if index == nil {
		index = map[string][]Place{}
		indexValues(index, Place{Value: scope})
		l.values[scope] = index
	}
	candidates := index[q.Value]
	for _, place := range candidates[:min(len(candidates), maxDetours)] {
		if place.Key != nil && !place.OnKey && strings.HasSuffix(strings.ToLower(strings.TrimSuffix(q.Path, "]")), strings.ToLower(place.Key.Text)) {
			return place, true
		}
	}
	// A zero is what the server makes of a field that is left out, so one that
	// stands elsewhere proves nothing.
	if len(candidates) == 0 || !end.Exact && (q.Value == "" || q.Value == "0" || q.Value == "false" || q.Value == "true") {
		return Place{}, false
	}
	return candidates[0], true
}

func indexValues(index map[string][]Place, at Place) {
	switch n := at.Value; n.Kind {
	case Mapping:
		for key, value := range n.Entries() {
			name, _ := key.keyName()
			index[name] = append(index[name], Place{Key: key, Value: value, Exact: true, OnKey: true})
			indexValues(index, Place{Key: key, Value: value})
		}
	case Sequence:
		for i := range n.Children {
			indexValues(index, Place{Value: &n.Children[i]})
		}
	default:
		at.Exact = true
		index[n.Text] = append(index[n.Text], at)
		// The server respells a quantity: 0.5 comes back as 500m.
		if len(n.Text) < 20 && !strings.ContainsAny(n.Text, "eE") {
			if quantity, err := resource.ParseQuantity(n.Text); err == nil && quantity.String() != n.Text {
				index[quantity.String()] = append(index[quantity.String()], at)
			}
		}
	}
}
