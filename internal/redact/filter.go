package redact

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Hidden stands in the place of what is not shown.
const Hidden = "(hidden)"

// Name returns an object's name, namespace, kind or apiVersion, if it is harmless.
func (g *Guard) Name(name string) string {
	if g == nil || name == "" || g.isHarmless(name) {
		return name
	}
	return Hidden
}

// Value returns the JSON of a value that belongs to the object, if it is harmless.
func (g *Guard) Value(json string) string {
	if g == nil || g.isHarmless(strings.Trim(json, `"`)) || g.embedded && g.Text(json) == json {
		return json
	}
	return Hidden
}

// Path returns a field path as far as it is harmless, as in "stringData[(hidden)]".
func (g *Guard) Path(path string) string {
	if g == nil {
		return path
	}
	for rest, parent := path, ""; rest != "" && !g.isHarmless(strings.TrimPrefix(rest, ".")); {
		step := pathStep.FindString(rest)
		name := strings.Trim(step, ".[]")
		isIndex := step[0] == '[' && isNumber(name) && !isDataKey(parent)
		// The guard does not know the fields of other kinds, so there a step that the input lacks may pass.
		if !isIndex && !g.isHarmless(name) && (!g.embedded || !g.isForeign(name)) {
			switch shown := strings.TrimSuffix(path, rest); step[0] {
			case '[':
				return shown + "[" + Hidden + "]"
			case '.':
				return shown + "." + Hidden
			default:
				return shown + Hidden
			}
		}
		rest, parent = rest[len(step):], name
	}
	return path
}

var (
	pathStep = regexp.MustCompile(`^(?s:\[[^\]]*\]|.[^.\[]*)`)
	// A piece of a message is a quoted string, or what stands between spaces and brackets.
	piece = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[^\s\[\]{}()"]+`)
	// Bytes and characters that are spelled out, as in [104 105], 0x68 and 'h'.
	spelledOut = regexp.MustCompile(`\[\d+(?: \d+)+\]|\b0x[[:xdigit:]]+|'[\pL\d]'`)
	// The places that kubevet names, whose words a value may have by chance.
	place     = regexp.MustCompile(`\b(?:line \d+|at \S+:\d+)\b`)
	hiddenRun = regexp.MustCompile(`\(hidden\)(?:[^\pL\d()\[\]{}]*\(hidden\))+`)
)

// Text returns a message without the pieces that may have come from a Secret.
func (g *Guard) Text(message string) string {
	if g == nil {
		return message
	}
	if shown, ok := g.texts[message]; ok {
		return shown
	}
	text := spelledOut.ReplaceAllLiteralString(message, Hidden)
	places := place.FindAllStringIndex(text, -1)
	var out strings.Builder
	done := 0
	for _, at := range piece.FindAllStringIndex(text, -1) {
		part := strings.TrimRight(text[at[0]:at[1]], ".,;:?")
		for len(places) > 0 && places[0][1] <= at[0] {
			places = places[1:]
		}
		isPlace := len(places) > 0 && places[0][0] <= at[0] && at[0]+len(part) <= places[0][1] && (isNumber(part) || isFileLine(part))
		if g.values[text[at[0]:at[1]]] && !isPlace { // the value itself ends in punctuation
			part = text[at[0]:at[1]]
		}
		if !isPlace && !g.mayShow(part) {
			out.WriteString(text[done:at[0]] + Hidden)
			done = at[0] + len(part)
		}
	}
	g.texts[message] = hiddenRun.ReplaceAllLiteralString(out.String()+text[done:], Hidden)
	return g.texts[message]
}

var isFileLine = regexp.MustCompile(`(?i)(?:\.ya?ml|\.json|^stdin):\d+$`).MatchString

func (g *Guard) mayShow(part string) bool {
	quoted := len(part) > 1 && part[0] == '"'
	if quoted {
		part = part[1 : len(part)-1]
	}
	switch {
	case part == "" || part == "hidden" || g.isHarmless(part):
		return true
	case g.values[part] || strings.Contains(part, `\`): // an escape may join or disguise words
		return false
	case quoted:
		return g.isForeign(part)
	case prose[strings.ToLower(part)] || isNumber(part) && len(part) <= 3:
		return true
	}
	for word := range words(part) {
		if harmless, inInput := g.words[stemOf(word)]; inInput && !harmless && !g.isHarmless(word) {
			return false
		}
	}
	return true
}

func (g *Guard) isHarmless(text string) bool {
	return g.names[text] || slices.Contains(fields, text) || slices.Contains(constants, text)
}

// isForeign reports whether text has words, and the input has none of them.
func (g *Guard) isForeign(text string) (foreign bool) {
	for word := range words(text) {
		if _, inInput := g.words[stemOf(word)]; inInput {
			return false
		}
		foreign = true
	}
	return foreign
}

// A stem is the start of a word in lower case. Words are compared by their stems,
// since a message may cut a value short.
type stem [6]byte

func stemOf(word string) (s stem) {
	for i := range copy(s[:], word) {
		s[i] |= 'a' - 'A'
	}
	return s
}

func words(text string) iter.Seq[string] { return strings.FieldsFuncSeq(text, isSeparator) }

func isSeparator(r rune) bool {
	isWord := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r >= utf8.RuneSelf
	return !isWord || r == '…' || r == '\u00A0' || r == utf8.RuneError
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
