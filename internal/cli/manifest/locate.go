package manifest

import (
	"strconv"
	"strings"
)

// Place is a value in a document, with its key if it has one.
type Place struct {
	Key, Value *Node
	// Exact says that this is the field asked for, not the nearest one.
	Exact bool
	// OnKey says that the key is what is wrong.
	OnKey bool
}

// Position returns where to point: at a scalar, or else at the key above it.
func (p Place) Position() Position {
	if p.Key != nil && (p.OnKey || !p.Value.IsScalar() || p.Value.Kind == Plain && p.Value.Text == "") {
		return p.Key.Position
	}
	return p.Value.Position
}

// Query is what a finding says about its place.
type Query struct {
	// Path is a field path as the server spells it.
	Path string
	// Value is the key or scalar that the finding complains of, if it names one.
	Value    string
	HasValue bool
	// Missing says that the finding asks for a field, which may not be there.
	Missing bool
}

// Locator finds fields in one object. The server's paths often differ from the
// manifest: they name Go fields, skip or add a level, leave out a list index,
// or stop at a map whose key is wrong. A Locator indexes what it searches, so
// that many findings in a large object cost no more each than a few.
type Locator struct {
	root     *Node
	keys     map[*Node]*keyIndex
	values   map[*Node]map[string][]Place
	searches map[search]trail
}

// NewLocator returns a Locator for the object at root.
func NewLocator(root *Node) *Locator {
	return &Locator{root, map[*Node]*keyIndex{}, map[*Node]map[string][]Place{}, map[search]trail{}}
}

// trail is how far a path led.
type trail struct {
	Place
	rest string // the part of the path that was not found
	// within is the list or mapping that the path gave no way through, if the
	// place is only the first that fits.
	within *Node
}

type search struct {
	from    *Node
	path    string
	missing bool
}

// Find returns the place that a person would edit. A field that is not there
// gives its nearest parent.
func (l *Locator) Find(q Query) Place {
	end := l.follow(Place{Value: l.root}, respell(q.Path), q.Missing)
	end.Exact = end.rest == ""
	if !q.HasValue || q.Missing || end.Value == l.root {
		return end.Place
	}
	if end.Exact && end.Value.IsScalar() && (end.Value.Text == q.Value || end.within == nil) {
		end.OnKey = end.Key != nil && end.Key.Text == q.Value && end.Value.Text != q.Value
		return end.Place
	}
	if place, ok := l.findValue(end, q); ok {
		return place
	}
	return end.Place
}

// follow walks path down from a place, as far as it leads.
func (l *Locator) follow(from Place, path string, missing bool) trail {
	end := trail{Place: from, rest: path}
	for parent := (*Node)(nil); end.rest != ""; {
		next, ok := l.step(end.Value, end.rest)
		if !ok && !missing {
			next, ok = l.inSibling(parent, end)
		}
		if !ok {
			return l.detour(end, missing)
		}
		parent, end = end.Value, next
	}
	return end
}

// step takes one step of path. A key may hold dots and brackets itself, so the
// longest one that fits is taken.
func (l *Locator) step(from *Node, path string) (trail, bool) {
	path = strings.TrimPrefix(path, ".")
	name, rest := CutStep(path)
	if from.Kind == Sequence {
		i, err := strconv.Atoi(name)
		if err != nil || i < 0 || i >= len(from.Children) {
			return trail{}, false
		}
		return trail{Place: Place{Value: &from.Children[i]}, rest: rest}, true
	}
	if from.Kind != Mapping {
		return trail{}, false
	}
	for end := min(len(path), l.index(from).longest+len("[]")); end > 0; end-- {
		if end < len(path) && path[end] != '.' && path[end] != '[' {
			continue
		}
		key := path[:end]
		if key[0] == '[' && key[end-1] == ']' {
			key = key[1 : end-1]
		}
		if place, ok := l.entry(from, key); ok {
			return trail{Place: place, rest: path[end:]}, true
		}
	}
	for _, other := range append([]string{strings.ToLower(name)}, otherNames[name]...) {
		if place, ok := l.entry(from, other); ok {
			if place.Value.IsScalar() {
				rest = strings.TrimPrefix(rest, "[0]") // clusterIPs[0] is clusterIP
			}
			return trail{Place: place, rest: rest}, true
		}
	}
	return trail{}, false
}

// CutStep splits off the first name or subscript of a path.
func CutStep(path string) (name, rest string) {
	path = strings.TrimPrefix(path, ".")
	if inner, ok := strings.CutPrefix(path, "["); ok {
		name, rest, _ = strings.Cut(inner, "]")
		return name, rest
	}
	if i := strings.IndexAny(path, ".["); i >= 0 {
		return path[:i], path[i:]
	}
	return path, ""
}

// keyIndex finds a mapping's keys by their names in JSON, or by those in lower case.
type keyIndex struct {
	children map[string]int
	longest  int
}

func (l *Locator) index(mapping *Node) *keyIndex {
	index := l.keys[mapping]
	if index == nil {
		index = &keyIndex{children: make(map[string]int, len(mapping.Children)/2)}
		for _, spell := range []func(string) string{strings.ToLower, func(key string) string { return key }} {
			for i := 0; i < len(mapping.Children); i += 2 {
				key, _ := mapping.Children[i].keyName()
				index.children[spell(key)], index.longest = i, max(index.longest, len(key))
			}
		}
		l.keys[mapping] = index
	}
	return index
}

func (l *Locator) entry(mapping *Node, name string) (Place, bool) {
	i, ok := l.index(mapping).children[name]
	if !ok {
		return Place{}, false
	}
	return Place{Key: &mapping.Children[i], Value: &mapping.Children[i+1]}, true
}
