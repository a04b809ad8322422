package manifest

import "fmt"

// inline reads a scalar, an alias, or a value in brackets or braces. It fills
// in an empty node, which is faster than returning one.
func (p *parser) inline(node *Node) {
	node.Position = p.position()
	switch c := p.peek(0); {
	case c == '[':
		*node = p.flow(Sequence, ']')
	case c == '{':
		*node = p.flow(Mapping, '}')
	case c == '*':
		*node = p.alias()
	case c == '"' && p.isJSON:
		node.Kind, node.Text = String, p.jsonString()
	case c == '"' || c == '\'':
		node.Kind, node.Text = String, p.quoted(node.Position)
	case cannotStartPlain[c], (c == '-' || c == '?' || c == ':') && (isBlankOrBreak(p.peek(1)) || p.inFlow && c != '-'):
		p.unexpected("a key or a value is missing here, or it starts with a character that needs quotes")
	default:
		node.Text = p.plain()
		// YAML reads JSON's numbers as JSON does, except one that no float can hold.
		if p.isJSON && !node.isTyped() {
			p.unsupported(node.Position, "this number is too large")
		}
	}
}

var cannotStartPlain = [256]bool{
	0: true, '\t': true, '\n': true, ',': true, ']': true, '}': true, '#': true,
	'&': true, '!': true, '|': true, '>': true, '%': true, '@': true, '`': true,
}

func (p *parser) inlineWithProperties(node *Node) {
	properties := p.properties()
	p.inline(node)
	p.apply(properties, node)
}

// flow reads a list in brackets or a mapping in braces.
func (p *parser) flow(kind Kind, closer byte) Node {
	at, wasInFlow := p.position(), p.inFlow
	p.pos++
	p.inFlow = true
	mark := p.begin()
	for p.skip(); p.column() >= 0 && p.peek(0) != closer; p.skip() {
		p.flowEntry(kind, closer)
		if p.skip(); p.peek(0) == ',' {
			p.pos++
		} else if p.peek(0) == '?' { // which YAML 1.2 allows, as in a URL
			p.unsupported(p.position(), "kubectl cannot read a ? in a value between brackets or braces; quote the value")
		} else if p.peek(0) != closer && p.column() >= 0 {
			p.invalid(p.position(), fmt.Sprintf("what opens on line %d needs a comma or a %c here; quote a value that holds any of , ? [ ] { }", at.Line, closer))
		}
	}
	if p.column() >= 0 {
		p.pos++
	} else {
		p.invalid(at, "this bracket or brace is never closed")
	}
	p.inFlow = wasInFlow
	return p.end(kind, at, mark)
}

func (p *parser) flowEntry(kind Kind, closer byte) {
	start := p.pos
	var key, value Node
	p.inlineWithProperties(&key)
	value.Position = key.Position
	p.skip()
	hasColon := p.peek(0) == ':' && (p.isJSON || start >= p.lineStart && p.pos-start <= maxKeyLength)
	if hasColon {
		p.pos++
		if p.skip(); p.peek(0) != ',' && p.peek(0) != closer && p.column() >= 0 {
			p.inlineWithProperties(&value)
		}
	}
	switch {
	case kind == Mapping:
		p.addEntry(&key, &value)
	case hasColon: // [a: b] is short for [{a: b}]
		mark := p.begin()
		p.addEntry(&key, &value)
		pair := p.end(Mapping, key.Position, mark)
		p.add(&pair)
	default:
		p.add(&key)
	}
}
