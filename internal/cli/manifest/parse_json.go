package manifest

import (
	"encoding/json"
	"strings"
)

// jsonParser builds the tree of text that encoding/json has already accepted.
type jsonParser struct{ scanner }

func parseJSON(d *Document) (*Node, *Problem) {
	p := jsonParser{scanner{text: d.Text, counted: d.Start}}
	p.skip()
	root := p.value()
	if p.failure != nil {
		return nil, p.failure
	}
	return &root, nil
}

// skip steps over space and separators.
func (p *jsonParser) skip() {
	for {
		switch p.peek(0) {
		case '\n':
			p.newline()
		case ' ', '\t', '\r', ',', ':':
			p.pos++
		default:
			return
		}
	}
}

func (p *jsonParser) value() Node {
	at, start := p.position(), p.pos
	switch p.peek(0) {
	case '{':
		return p.collection(Mapping, at, '}')
	case '[':
		return p.collection(Sequence, at, ']')
	case '"':
		return Node{Position: at, Kind: String, Text: p.quoted()}
	}
	for strings.IndexByte(",]} \t\r\n\x00", p.peek(0)) < 0 {
		p.pos++
	}
	// YAML reads true, false, null and numbers as JSON does, but for a number
	// that no float can hold.
	node := Node{Position: at, Text: p.text[start:p.pos]}
	if _, ok := resolve(node.Text); !ok {
		p.halt(problemf(at, RuleSyntax, "this number is too large"))
	}
	return node
}

func (p *jsonParser) collection(kind Kind, at Position, closer byte) Node {
	p.pos++
	mark := p.begin()
	for p.skip(); p.failure == nil && p.peek(0) != closer; p.skip() {
		p.add(p.value())
	}
	if p.failure == nil {
		p.pos++
	}
	return p.end(kind, at, mark)
}

func (p *jsonParser) quoted() string {
	start, escaped := p.pos, false
	for p.pos++; p.text[p.pos] != '"'; p.pos++ {
		if p.text[p.pos] == '\\' {
			p.pos++
			escaped = true
		}
	}
	p.pos++
	if !escaped {
		return p.text[start+1 : p.pos-1]
	}
	var text string
	_ = json.Unmarshal([]byte(p.text[start:p.pos]), &text) // known to be valid
	return text
}
