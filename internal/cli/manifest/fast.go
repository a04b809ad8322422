package manifest

import (
	"strings"
	"unicode/utf8"
)

// fastParser reads the YAML that people and tools usually write: block and flow
// collections, and scalars in all five styles. It declines everything else,
// every mistake included, so it has no errors of its own but the limits.
type fastParser struct{ scanner }

var declined = &Problem{}

// maxKeyLength keeps clear of the 1024 characters that YAML allows a key.
const maxKeyLength = 1000

// parseFast reports false if the document needs the full parser.
func parseFast(d *Document) (*Node, *Problem, bool) {
	ordinary, ascii := ordinaryText(d.Text)
	if !ordinary {
		return nil, nil, false
	}
	var open [48]Node
	p := fastParser{scanner{text: d.Text, counted: d.Start, ascii: ascii, open: open[:0]}}
	if strings.HasPrefix(d.Text, "---") { // the splitter lets only a comment follow
		if p.pos = len("---"); p.peek(0) == '#' || !p.atLineEnd() {
			return nil, nil, false
		}
	}
	if p.skip(); p.column() < 0 && p.failure == nil {
		return nil, nil, true
	}
	root := p.block(-1, true)
	if p.skip(); p.column() >= 0 {
		p.decline()
	}
	if p.failure != nil {
		return nil, p.failure, p.failure != declined
	}
	return &root, nil, true
}

// ordinaryText reports whether text is free of control characters, unusual line
// breaks, byte order marks and document markers.
func ordinaryText(text string) (ordinary, ascii bool) {
	ascii = true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c-' ' < 0x7F-' ', c == '\n', c == '\t':
		case c < utf8.RuneSelf:
			return false, false
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if r < 0xA0 || r == '\u2028' || r == '\u2029' || r == '\uFEFF' || r == '\uFFFE' || r == '\uFFFF' {
				return false, false
			}
			i, ascii = i+size-1, false
		}
	}
	return !strings.HasPrefix(text, "...") && !strings.Contains(text, "\n..."), ascii
}

func (p *fastParser) decline() { p.halt(declined) }

// column returns the indentation of the next token, or -1 at the end.
func (p *fastParser) column() int {
	if p.pos >= len(p.text) {
		return -1
	}
	return p.pos - p.lineStart
}

// skip steps over spaces, comments and line breaks.
func (p *fastParser) skip() {
	for p.atLineEnd() && p.pos < len(p.text) {
		p.newline()
	}
}

// atLineEnd steps over spaces and a comment, and reports whether that ends the line.
func (p *fastParser) atLineEnd() bool {
	p.skipSpaces()
	if p.peek(0) == '#' {
		p.pos += strings.IndexByte(p.text[p.pos:], '\n')
	}
	return p.peek(0) == '\n' || p.pos >= len(p.text)
}

func (p *fastParser) skipSpaces() {
	text, pos := p.text, p.pos
	for pos < len(text) && text[pos] == ' ' {
		pos++
	}
	p.pos = pos
}

// at reports whether the next token is the given indicator, with a blank after it.
func (p *fastParser) at(indicator byte) bool {
	return p.peek(0) == indicator && (p.peek(1) == ' ' || p.peek(1) == '\n')
}

// block reads a value inside a collection that is indented by parent. Only
// where fresh is set may a block collection start: not on the line of a key.
func (p *fastParser) block(parent int, fresh bool) Node {
	indent, start := p.column(), p.pos
	var node Node
	switch c := p.peek(0); {
	case c == '|' || c == '>':
		return p.blockScalar(parent)
	case c == '[' || c == '{':
		node = p.flow()
	case fresh && p.at('-'):
		return p.sequence(indent)
	default:
		node = p.scalar(false)
		if fresh && p.endsKey(&node, start) {
			return p.mapping(indent, node)
		}
		if node.Kind == Plain {
			p.continuePlain(&node, parent)
			return node
		}
	}
	if !p.atLineEnd() {
		p.decline()
	}
	return node
}

// endsKey steps over the colon that makes a key of the scalar read from start.
func (p *fastParser) endsKey(key *Node, start int) bool {
	if p.skipSpaces(); !p.at(':') {
		return false
	}
	p.takeColon(key, start)
	return true
}

func (p *fastParser) takeColon(key *Node, start int) {
	if p.pos++; start < p.lineStart || p.pos-start > maxKeyLength || key.Text == "<<" {
		p.decline()
	}
}

func (p *fastParser) mapping(indent int, key Node) Node {
	at, mark := key.Position, p.begin()
	for {
		p.add(key)
		value := Node{Position: p.position()}
		if !p.atLineEnd() {
			value = p.block(indent, false)
		} else if p.skip(); p.column() > indent || p.column() == indent && p.at('-') {
			value = p.block(indent, true)
		}
		p.add(value)
		if p.skip(); p.column() < indent {
			return p.end(Mapping, at, mark)
		}
		start, aligned := p.pos, p.column() == indent
		if key = p.scalar(false); !aligned || !p.endsKey(&key, start) {
			p.decline()
		}
	}
}

func (p *fastParser) sequence(indent int) Node {
	at, mark := p.position(), p.begin()
	for p.column() == indent && p.at('-') {
		p.pos++
		item := Node{Position: p.position()}
		if p.skip(); p.column() > indent {
			item = p.block(indent, true)
		}
		p.add(item)
		p.skip()
	}
	if p.column() > indent {
		p.decline()
	}
	return p.end(Sequence, at, mark)
}
