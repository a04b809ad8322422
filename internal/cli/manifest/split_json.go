package manifest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// jsonStream cuts JSON values out of a stream, with the space before each.
type jsonStream struct {
	decoder *json.Decoder
	limit   io.LimitedReader
	unused  bytes.Buffer // what the decoder has read and no document holds yet
	values  int
}

func newJSONStream(r io.Reader) *jsonStream {
	s := &jsonStream{limit: io.LimitedReader{R: r}}
	s.decoder = json.NewDecoder(io.TeeReader(&s.limit, &s.unused))
	return s
}

// anyJSON takes any value and keeps nothing.
type anyJSON struct{}

func (*anyJSON) UnmarshalJSON([]byte) error { return nil }

// nextJSON returns the next JSON value. If the first or the second is not
// JSON, it leaves the rest of the stream to be read as YAML, as kubectl does.
func (s *Splitter) nextJSON() *Document {
	stream := s.json
	stream.limit.N = int64(MaxDocumentSize - stream.unused.Len())
	offset := stream.decoder.InputOffset()
	err := stream.decoder.Decode(&anyJSON{})
	if err == nil {
		stream.values++
		doc := &Document{Text: string(stream.unused.Next(int(stream.decoder.InputOffset() - offset))), Start: s.next, isJSON: true}
		s.next = s.next.after(doc.Text)
		return doc
	}

	var syntax *json.SyntaxError
	switch {
	case stream.limit.N <= 0 && !errors.As(err, &syntax):
		s.stop(tooLarge(s.next))
	case !errors.As(err, &syntax) && !errors.Is(err, io.ErrUnexpectedEOF):
		s.stop(err)
	case strings.Contains(err.Error(), "exceeded max depth"):
		s.stop(tooDeep(s.next))
	case stream.values > 1:
		s.stop(jsonProblem(stream.unused.Bytes(), s.next))
	default:
		if looksLikeJSON(stream.unused.Bytes()) {
			s.notJSON = jsonProblem(stream.unused.Bytes(), s.next)
		}
		if rest, _, ok := bytes.Cut(stream.unused.Bytes(), []byte("\n")); ok && len(bytes.TrimSpace(rest)) == 0 {
			stream.unused.Next(len(rest) + 1) // the end of the last value's line
			s.next = Position{s.next.Line + 1, 1}
		}
		s.json, s.in = nil, bufio.NewReader(io.MultiReader(&stream.unused, s.in))
	}
	return nil
}

// looksLikeJSON tells broken JSON from YAML in flow style, by the quoted key
// or the comment that it starts with.
func looksLikeJSON(text []byte) bool {
	text = bytes.TrimLeft(text, "{, \t\r\n")
	return len(text) > 0 && (text[0] == '"' || text[0] == '/')
}

// jsonProblem describes the first syntax error in text.
func jsonProblem(text []byte, start Position) *Problem {
	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal(text, &anyJSON{}), &syntax) {
		return problemf(start, RuleSyntax, "invalid JSON")
	}
	at := max(syntax.Offset-1, 0)
	if bytes.HasPrefix(text[at:], []byte("//")) || bytes.HasPrefix(text[at:], []byte("/*")) {
		return problemf(start.after(string(text[:at])), RuleSyntax, "invalid JSON: it allows no comments")
	}
	return problemf(start.after(string(text[:at])), RuleSyntax, "invalid JSON: %v", syntax)
}
