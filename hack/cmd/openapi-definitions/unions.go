package main

// A union is one entry of x-kubernetes-unions.
type union struct {
	Discriminator string            `json:"discriminator,omitempty"`
	Members       map[string]string `json:"fields-to-discriminateBy"`
}

// unions returns the unions of a struct: the whole struct where it is marked
// +union, those of its inlined structs, and its +unionDeprecated fields.
func (s *source) unions(t *goType) (all []union) {
	whole, part := union{Members: map[string]string{}}, union{Members: map[string]string{}}
	for _, m := range t.members() {
		switch {
		case m.inline:
			all = append(all, s.unions(s.embedded(t, m))...)
		case m.markers.has("unionDiscriminator"):
			whole.Discriminator, part.Discriminator = m.name, m.name
		case m.markers.has("unionDeprecated"):
			part.Members[m.name] = m.goName
		default:
			whole.Members[m.name] = m.goName
		}
	}
	if t.markers.has("union") {
		all = append([]union{whole}, all...)
	}
	if len(part.Members) > 0 {
		all = append(all, part)
	}
	return all
}
