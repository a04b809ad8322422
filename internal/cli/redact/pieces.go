package redact

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
)

// pieces find a value wherever it stands in a text, also where a policy has joined it
// to a word or cut it short. They are short values, and parts of the others, in lower case.
type pieces map[string]bool

const (
	pieceSize = 8
	// densePart is the start of a value in which a piece begins at every byte. The rest is tiled.
	densePart = 256
	maxPieces = 1 << 20
	// telling is the length from which a value is unlikely to be inside a word by chance.
	telling = 4
)

// add records a value in and out of base64, and as it looks between quotes.
func (p pieces) add(value string) {
	for _, form := range []string{value, decoded(value)} {
		quoted := strconv.Quote(form)
		inJSON, _ := json.Marshal(form) // a string always can be
		for text := range setOf([]string{form, quoted[1 : len(quoted)-1], string(inJSON[1 : len(inJSON)-1]), base64.StdEncoding.EncodeToString([]byte(form))}) {
			text = lower(strings.TrimSpace(text))
			for i := 0; i < len(text) && !p.isFull(); i++ {
				if start := max(min(i, len(text)-pieceSize), 0); i < densePart || i%pieceSize == 0 {
					p[text[start:min(start+pieceSize, len(text))]] = true
				}
			}
		}
	}
}

func (p pieces) isFull() bool { return len(p) >= maxPieces }

// hide returns a text without the runs of pieces that are wanted, which is asked with their bounds.
func (p pieces) hide(text string, wanted func(text string, start, end int) bool) string {
	if len(p) == 0 {
		return text
	}
	var out strings.Builder
	folded, done := lower(text), 0
	for start := 0; start < len(text); start++ {
		for size := min(pieceSize, len(text)-start); size > 0; size-- {
			end := start + size
			if !p[folded[start:end]] {
				continue
			}
			for next := start + 1; size == pieceSize && next <= end && next+size <= len(text); next++ {
				if p[folded[next:next+size]] {
					end = next + size
				}
			}
			if end > done && wanted(text, start, end) {
				if start > done || done == 0 {
					out.WriteString(text[done:start] + Hidden)
				}
				done = end
			}
			start = max(start, end-pieceSize)
			break
		}
	}
	return out.String() + text[done:]
}

// isJoined reports whether a value has been joined to a word, and is not just a part of a harmless one.
func (g *Guard) isJoined(text string, start, end int) bool {
	if end-start < telling && (sameClass(text, start) || sameClass(text, end)) {
		return false
	}
	const longestWord = 64
	for _, edge := range []int{start, end} {
		from, to := edge, edge
		for from > max(edge-longestWord, 0) && !isSeparator(rune(text[from-1])) {
			from--
		}
		for to < min(edge+longestWord, len(text)) && !isSeparator(rune(text[to])) {
			to++
		}
		if word := text[from:to]; (from < start || to > end) && !prose[lower(word)] && !g.isHarmless(word) {
			return true
		}
	}
	return false
}

// isValue reports whether a run of pieces is a value, and not just a few letters of a word.
func (g *Guard) isValue(text string, start, end int) bool {
	isEdge := func(i int) bool {
		return i == 0 || i == len(text) || isSeparator(rune(text[i-1])) || isSeparator(rune(text[i]))
	}
	return end-start >= pieceSize || isEdge(start) && isEdge(end) || g.isJoined(text, start, end)
}

// sameClass reports whether there are two digits, or two letters of one case, around a position.
func sameClass(text string, i int) bool {
	within := func(low, high byte) bool { return low <= min(text[i-1], text[i]) && max(text[i-1], text[i]) <= high }
	return i > 0 && i < len(text) && (within('0', '9') || within('a', 'z') || within('A', 'Z'))
}

// lower changes only ASCII, so that every byte keeps its position.
func lower(text string) string {
	folded := []byte(text)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
