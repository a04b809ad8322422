package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Printable spells out whatever in s could move a terminal's cursor, break a
// line or reorder text, as Go would: "\x1b", "\n", "\u202e".
func Printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if unprintable(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func unprintable(r rune) bool { return !unicode.IsGraphic(r) }

// PrintableJSON escapes the unprintable characters that encoding/json leaves
// in strings. The result means the same.
func PrintableJSON(data []byte) string {
	if !slices.ContainsFunc(data, func(c byte) bool { return c >= 0x7F }) {
		return string(data)
	}
	var out strings.Builder
	for _, r := range string(data) {
		if r >= 0x7F && unprintable(r) {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
