package generate

import "slices"

// A site is a struct within an object.
type site struct {
	node   Object
	record *record
}

// sitesIn appends the structs that a value holds, at any depth.
func sitesIn(sites []site, v *value, node any) []site {
	switch node := node.(type) {
	case []any:
		if v.items != nil {
			for _, item := range node {
				sites = sitesIn(sites, v.items, item)
			}
		}
	case Object:
		if v.record != nil {
			sites = append(sites, site{node, v.record})
			for _, f := range v.record.fields {
				if f.value.scalar == "" {
					sites = sitesIn(sites, f.value, node[f.name])
				}
			}
		} else if v.entries != nil && v.entries.record != nil {
			for _, key := range sortedKeys(node) {
				sites = sitesIn(sites, v.entries, node[key])
			}
		}
	}
	return sites
}

// A Part is a part of an object, named after the subresource that updates it.
type Part string

// The parts.
const (
	Body      Part = "" // all but the status; the metadata is changed less often than the rest
	Status    Part = "status"
	Resize    Part = "resize"              // of a Pod
	Ephemeral Part = "ephemeralcontainers" // of a Pod
)

// podParts names the fields that hold the parts of a Pod.
var podParts = map[Part][]string{Resize: {"resources", "resizePolicy"}, Ephemeral: {"ephemeralContainers"}}

// A place is a field of a site, which may be unset.
type place struct {
	site
	field *field
}

// places returns the fields that an object has or could have in one part.
func (g *Generator) places(obj Object, root *record, part Part) []place {
	var places []place
	var sites []site
	for _, f := range root.fields {
		if f.name == "metadata" && part == Body && g.chance(8) {
			return placesOf(nil, sitesIn(nil, f.value, obj[f.name]))
		}
		if f.name != "metadata" && (f.name == "status") == (part == Status) {
			places = append(places, place{site{obj, root}, f})
			sites = sitesIn(sites, f.value, obj[f.name])
		}
	}
	places = placesOf(places, sites)
	if names := podParts[part]; names != nil && g.chance(90) {
		places, sites = slices.DeleteFunc(places, func(p place) bool { return !slices.Contains(names, p.field.name) }), nil
		for _, p := range places {
			sites = sitesIn(sites, p.field.value, p.node[p.field.name])
		}
		return placesOf(places, sites)
	}
	return places
}

func placesOf(places []place, sites []site) []place {
	for _, s := range sites {
		for _, f := range s.record.fields {
			places = append(places, place{s, f})
		}
	}
	return places
}

// choose picks a place. It often stays with the kind of struct that it last
// went to, since that leads deep into an object, and to rules that join two fields.
func (g *Generator) choose(places []place, prefer func(place) bool) place {
	stay := g.focus != nil && g.chance(45)
	var chosen place
	for best, tries := -1, 0; tries < 40; tries++ {
		p, score := pick(g, places), 0
		if !stay || p.record == g.focus {
			score++
		}
		if prefer(p) {
			score += 2
		}
		if score > best {
			chosen, best = p, score
		}
		if best == 3 {
			break
		}
	}
	g.focus = chosen.record
	return chosen
}

func (p place) isSet() bool { return p.node[p.field.name] != nil }
