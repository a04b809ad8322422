package manifest

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"
)

// plain reads a scalar without quotes, which may go on over several lines.
func (p *parser) plain() string {
	first := p.plainLine()
	var text []byte
	for p.peek(0) == '\n' {
		breaks := p.skipBreaks(p.indent + 1)
		if p.column() < 0 || p.column() <= p.indent && !p.inFlow || p.peek(0) == '#' {
			break
		}
		if line := p.plainLine(); line != "" {
			if text == nil {
				text = []byte(first)
			}
			text = append(appendFolded(text, breaks), line...)
		}
	}
	if text == nil {
		return first
	}
	return string(text)
}

// mayEndPlain marks the bytes that plainLine has to look at.
var mayEndPlain = [256]bool{'\n': true, ':': true, '#': true, ',': true, '?': true, '[': true, ']': true, '{': true, '}': true}

// plainLine reads plain text up to a colon, a comment or the end of the line.
func (p *parser) plainLine() string {
	text, start := p.text, p.pos
	end := start
	for ; end < len(text); end++ {
		if c := text[end]; mayEndPlain[c] &&
			(c == '\n' || c == ':' && isBlankOrBreak(text[end+1]) || c == '#' && isBlank(text[end-1]) || p.inFlow && c != ':' && c != '#') {
			break
		}
	}
	p.pos = end
	for end > start && isBlank(text[end-1]) {
		end--
	}
	return text[start:end]
}

// skipBreaks steps over line breaks and the blanks after them, and counts the
// breaks. A tab to the left of indent is an error.
func (p *parser) skipBreaks(indent int) (breaks int) {
	for ; p.peek(0) == '\n'; breaks++ {
		if p.newline(); p.peek(0) == '\t' && p.column() < indent {
			p.unexpected("")
		}
		p.skipBlanks()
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

func (p *parser) quoted(at Position) string {
	quote := p.peek(0)
	p.pos++
	rest := p.text[p.pos:]
	if end := strings.IndexByte(rest, quote); end >= 0 && rest[end+1] != '\'' &&
		strings.IndexByte(rest[:end], '\n') < 0 && strings.IndexByte(rest[:end], '\\') < 0 {
		p.pos += end + 1
		return rest[:end]
	}
	var text []byte
	for p.pos < len(p.text) {
		switch c := p.peek(0); {
		case c == '\'' && c == quote && p.peek(1) == quote:
			text = append(text, c)
			p.pos += 2
		case c == quote:
			p.pos++
			return string(text)
		case c == '\\' && quote == '"':
			text = p.appendEscaped(text)
		case c == '\n':
			text = appendFolded(text, p.skipBreaks(0))
		case isBlank(c):
			start := p.pos
			if p.skipBlanks(); p.peek(0) != '\n' {
				text = append(text, p.text[start:p.pos]...)
			}
		default:
			text = append(text, c)
			p.pos++
		}
	}
	p.invalid(at, "this quote is never closed")
	return ""
}

// yamlEscapes holds the escapes that YAML has and Go lacks.
var yamlEscapes = map[byte]string{
	'0': "\x00", 'e': "\x1b", ' ': " ", '\t': "\t", '\'': "'", 'N': "\u0085", '_': "\u00A0", 'L': "\u2028", 'P': "\u2029",
}

func (p *parser) appendEscaped(text []byte) []byte {
	c := p.peek(1)
	if c == '\n' {
		p.pos++
		return appendBreaks(text, p.skipBreaks(0)-1)
	}
	if strings.IndexByte(`"\abfnrtvxuU`, c) >= 0 {
		if r, _, rest, err := strconv.UnquoteChar(p.text[p.pos:], '"'); err == nil {
			p.pos = len(p.text) - len(rest)
			return utf8.AppendRune(text, r)
		}
	} else if escaped, ok := yamlEscapes[c]; ok {
		p.pos += 2
		return append(text, escaped...)
	}
	if c == '/' || c == 'u' { // JSON and YAML 1.2 have \/ and surrogate pairs
		p.unsupported(p.position(), "kubectl cannot read this escape in YAML; write the character itself")
	}
	p.invalid(p.position(), "this backslash starts no escape; double it, or use single quotes")
	return text
}

func (p *parser) jsonString() string {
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
	_ = json.Unmarshal([]byte(p.text[start:p.pos]), &text) // it is known to be valid
	return text
}
