package manifest

// flow reads a value in brackets or braces, or a scalar inside them.
func (p *fastParser) flow() Node {
	kind, closer := Sequence, byte(']')
	switch p.peek(0) {
	case '[':
	case '{':
		kind, closer = Mapping, '}'
	default:
		return p.scalar(true)
	}
	at := p.position()
	p.pos++
	mark := p.begin()
	for p.skip(); p.failure == nil && p.peek(0) != closer; p.skip() {
		if kind == Mapping {
			start := p.pos
			key := p.scalar(true)
			if p.skipSpaces(); p.peek(0) != ':' {
				p.decline()
				break
			}
			p.takeColon(&key, start)
			p.add(key)
			p.skip()
		}
		p.add(p.flow())
		if p.skip(); p.peek(0) == ',' {
			p.pos++
		} else if p.peek(0) != closer {
			p.decline()
		}
	}
	if p.failure == nil {
		p.pos++
	}
	return p.end(kind, at, mark)
}
