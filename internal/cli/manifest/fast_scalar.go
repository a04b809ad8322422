package manifest

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// scalar reads a quoted scalar, or the first line of a plain one.
func (p *fastParser) scalar(inFlow bool) Node {
	node := Node{Position: p.position()}
	switch p.peek(0) {
	case '"', '\'':
		node.Kind, node.Text = String, p.quoted()
	case 0, '?', ':', ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '%', '@', '`':
		p.decline()
	default:
		if p.at('-') {
			p.decline()
		}
		node.Text = p.plainLine(inFlow)
	}
	return node
}

// mayEndPlain marks the bytes that plainLine has to look at.
var mayEndPlain = [256]bool{'\n': true, '\t': true, ':': true, '#': true, ',': true, '?': true, '[': true, ']': true, '{': true, '}': true}

// plainLine reads plain text up to a colon, a comment or the end of the line.
func (p *fastParser) plainLine(inFlow bool) string {
	text, start := p.text, p.pos
	end := start
scan:
	for ; end < len(text); end++ {
		c := text[end]
		if !mayEndPlain[c] {
			continue
		}
		switch c {
		case '\n':
			break scan
		case '\t':
			p.decline()
			return ""
		case ':':
			if text[end+1] == ' ' || text[end+1] == '\n' {
				break scan
			}
		case '#':
			if text[end-1] == ' ' {
				break scan
			}
		default:
			if inFlow {
				break scan
			}
		}
	}
	p.pos = end
	for end > start && text[end-1] == ' ' {
		end--
	}
	return text[start:end]
}

// continuePlain adds the lines that continue a plain scalar.
func (p *fastParser) continuePlain(node *Node, parent int) {
	var text []byte
	for p.peek(0) == '\n' {
		breaks := p.skipBreaks()
		if p.column() <= parent || p.peek(0) == '#' {
			break
		}
		if text == nil {
			text = append(text, node.Text...)
		}
		text = append(appendFolded(text, breaks), p.plainLine(false)...)
	}
	if p.peek(0) == ':' {
		p.decline()
	}
	if text != nil {
		node.Text = string(text)
	}
}

// skipBreaks steps over line breaks and the spaces after them, and counts the breaks.
func (p *fastParser) skipBreaks() (breaks int) {
	for ; p.peek(0) == '\n'; breaks++ {
		p.newline()
		p.skipSpaces()
	}
	return breaks
}

// appendFolded appends what line breaks fold to: a space, or one break fewer.
func appendFolded(text []byte, breaks int) []byte {
	if breaks == 1 {
		return append(text, ' ')
	}
	return appendBreaks(text, breaks-1)
}

func appendBreaks(text []byte, breaks int) []byte {
	for range breaks {
		text = append(text, '\n')
	}
	return text
}

func (p *fastParser) quoted() string {
	quote := p.peek(0)
	p.pos++
	rest := p.text[p.pos:]
	if end := strings.IndexByte(rest, quote); end >= 0 && rest[end+1] != '\'' &&
		strings.IndexByte(rest[:end], '\n') < 0 && strings.IndexByte(rest[:end], '\\') < 0 {
		p.pos += end + 1
		return rest[:end]
	}
	var text []byte
	for {
		switch c := p.peek(0); {
		case c == 0 || c == '\t':
			p.decline()
			return ""
		case c == '\'' && c == quote && p.peek(1) == quote:
			text = append(text, c)
			p.pos += 2
		case c == quote:
			p.pos++
			return string(text)
		case c == '\\' && quote == '"':
			text = p.appendEscaped(text)
		case c == '\n':
			text = appendFolded(text, p.skipBreaks())
		case c == ' ':
			start := p.pos
			if p.skipSpaces(); p.peek(0) != '\n' {
				text = append(text, p.text[start:p.pos]...)
			}
		default:
			text = append(text, c)
			p.pos++
		}
	}
}

func (p *fastParser) appendEscaped(text []byte) []byte {
	switch c := p.peek(1); c {
	case '\n':
		p.pos++
		return appendBreaks(text, p.skipBreaks()-1)
	case ' ':
		p.pos += 2
		return append(text, c)
	case '"', '\\', 'a', 'b', 'f', 'n', 'r', 't', 'v', 'x', 'u', 'U': // as in Go
		if r, _, rest, err := strconv.UnquoteChar(p.text[p.pos:], '"'); err == nil {
			p.pos = len(p.text) - len(rest)
			return utf8.AppendRune(text, r)
		}
	}
	p.decline()
	return text
}
