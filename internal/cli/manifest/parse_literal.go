package manifest

import "strings"

// blockScalar reads the text under "|" or ">".
func (p *parser) blockScalar() Node {
	node, folded := Node{Position: p.position(), Kind: String}, p.peek(0) == '>'
	indent, chomp := 0, byte(0)
	for p.pos++; !p.atLineEnd(); p.pos++ {
		switch c, afterBlank := p.peek(0), isBlank(p.text[p.pos-1]); {
		case !afterBlank && indent == 0 && '1' <= c && c <= '9':
			indent = max(p.indent, 0) + int(c-'0')
		case !afterBlank && chomp == 0 && (c == '-' || c == '+'):
			chomp = c
		default:
			p.invalid(node.Position, "the text of a block starts on the next line; quote a value that starts with | or >")
			return node
		}
	}
	detected := indent == 0
	if detected {
		indent = max(firstIndent(p.text[p.pos+1:]), p.indent+1, 1)
	}

	var text []byte
	breaks, foldable := -1, false // the line break after the header does not count
	for p.peek(0) == '\n' {
		p.newline()
		p.pos = min(p.pos, p.lineStart+indent)
		breaks++
		c := p.peek(0)
		if c == '\t' && (detected && text == nil || p.column() < indent) {
			p.unexpected("")
		}
		if c == '\n' || p.column() < indent {
			continue
		}
		if folded && foldable && !isBlank(c) {
			text = appendFolded(text, breaks)
		} else {
			text = appendBreaks(text, breaks)
		}
		end := p.pos + strings.IndexByte(p.text[p.pos:], '\n')
		text = append(text, p.text[p.pos:end]...)
		p.pos, breaks, foldable = end, 0, !isBlank(c)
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
