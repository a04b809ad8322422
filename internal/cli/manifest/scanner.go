package manifest

import (
	"slices"
	"unicode/utf8"
)

// scanner is what the YAML and JSON parsers share: a place in the text, and
// the nodes of the lists and mappings that are still open.
type scanner struct {
	text      string
	pos       int
	lineStart int

	// counted is the position of text[countedTo], on the current line.
	counted   Position
	countedTo int
	ascii     bool

	open    []Node // children so far, of every open collection
	spare   []Node // room for the children of closed ones
	depth   int
	values  int
	failure *Problem
}

// peek returns the byte that is ahead bytes on, or 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if i := s.pos + ahead; i < len(s.text) {
		return s.text[i]
	}
	return 0
}

// newline steps over the line break at pos.
func (s *scanner) newline() {
	s.pos++
	s.lineStart, s.countedTo = s.pos, s.pos
	s.counted = Position{s.counted.Line + 1, 1}
}

func (s *scanner) position() Position {
	if s.ascii {
		s.counted.Column += int32(s.pos - s.countedTo)
	} else {
		s.counted.Column += int32(utf8.RuneCountInString(s.text[s.countedTo:s.pos]))
	}
	s.countedTo = s.pos
	return s.counted
}

// halt moves to the end of the text, which ends every loop.
func (s *scanner) halt(failure *Problem) {
	s.pos = len(s.text)
	if s.failure == nil {
		s.failure = failure
	}
}

// begin opens a collection, and returns the mark that end takes.
func (s *scanner) begin() int {
	if s.depth++; s.depth > MaxDepth {
		s.halt(tooDeep(s.position()))
	}
	return len(s.open)
}

func (s *scanner) add(child Node) {
	if len(s.open) == cap(s.open) { // append's smaller steps would leave five times the garbage
		s.open = slices.Grow(s.open, max(1, min(len(s.open), MaxValues-len(s.open))))
	}
	s.open = append(s.open, child)
	if s.values++; s.values > MaxValues {
		s.halt(tooManyValues(child.Position))
	}
}

// end closes a collection. Small ones share an allocation.
func (s *scanner) end(kind Kind, at Position, mark int) Node {
	s.depth--
	children := s.open[mark:]
	s.open = s.open[:mark]
	if s.failure != nil {
		return Node{}
	}
	n := len(children)
	if n > len(s.spare) {
		s.spare = make([]Node, max(n, min(len(s.text)/32, 1024)))
	}
	node := Node{Position: at, Kind: kind, Children: s.spare[:n:n]}
	s.spare = s.spare[n:]
	copy(node.Children, children)
	return node
}
