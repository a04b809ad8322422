package manifest

import "strings"

// blockScalar reads the text under "|" or ">".
func (p *fastParser) blockScalar(parent int) Node {
	node, folded := Node{Position: p.position(), Kind: String}, p.peek(0) == '>'
	p.pos++
	indent, chomp := 0, byte(0)
	if c := p.peek(0); '1' <= c && c <= '9' {
		indent = max(parent, 0) + int(c-'0')
		p.pos++
	}
	if c := p.peek(0); c == '-' || c == '+' {
		chomp = c
		p.pos++
	}
	if !p.atLineEnd() {
		p.decline()
		return node
	}
	if indent == 0 {
		indent = max(firstIndent(p.text[p.pos+1:]), parent+1, 1)
	}

	var text []byte
	breaks, foldable := -1, false // the header's own line break does not count
	for p.peek(0) == '\n' {
		p.newline()
		breaks++
		for p.pos-p.lineStart < indent && p.peek(0) == ' ' {
			p.pos++
		}
		c := p.peek(0)
		if c == '\t' && (text == nil || p.column() < indent) {
			p.decline()
		}
		if c == '\n' || p.column() < indent {
			continue
		}
		flush := c != ' ' && c != '\t'
		if folded && foldable && flush {
			text = appendFolded(text, breaks)
		} else {
			text = appendBreaks(text, breaks)
		}
		end := p.pos + strings.IndexByte(p.text[p.pos:], '\n')
		text = append(text, p.text[p.pos:end]...)
		p.pos, breaks, foldable = end, 0, flush
	}
	if chomp == '+' {
		text = appendBreaks(text, breaks)
	} else if chomp == 0 && text != nil {
		text = append(text, '\n')
	}
	node.Text = string(text)
	return node
}

// firstIndent returns the deepest indentation up to the first line with text.
func firstIndent(text string) (indent int) {
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		if indent = max(indent, len(line)-len(content)); content != "\n" {
			break
		}
	}
	return indent
}
