package report

import (
	"strings"

	"golang.org/x/text/width"
)

// excerptWidth is how many characters of a line are shown on each side of the marker.
const excerptWidth = 60

// excerpts cuts the part around a column out of source lines. A file of one line
// may have thousands of findings, so a long line is indexed once, by its number.
type excerpts map[int]*indexedLine

type indexedLine struct {
	text string
	// offsets holds the byte offset of every excerptWidth'th character.
	offsets []int
}

func (e *excerpts) index(line string, number int) []int {
	if known := (*e)[number]; known != nil && known.text == line {
		return known.offsets
	}
	var offsets []int
	count := 0
	for offset := range line {
		if count%excerptWidth == 0 {
			offsets = append(offsets, offset)
		}
		count++
	}
	const longLine, mostLines = 4096, 16
	if len(line) > longLine {
		if *e == nil || len(*e) == mostLines {
			*e = excerpts{}
		}
		(*e)[number] = &indexedLine{line, offsets}
	}
	return offsets
}

// around returns the printable part of a line around a column, and how many cells
// of a terminal come before that column.
func (e *excerpts) around(line string, number, column int) (shown string, indent int) {
	if line == "" {
		return "", 0
	}
	offsets := e.index(line, number)
	start := min(max((column-2)/excerptWidth-1, 0), len(offsets)-1)
	var before, after []rune
	for _, r := range line[offsets[start]:] {
		if start*excerptWidth+len(before) < column-1 {
			before = append(before, r)
		} else if after = append(after, r); len(after) > excerptWidth {
			after[excerptWidth] = '…'
			break
		}
	}
	if len(before) > excerptWidth {
		before = before[len(before)-excerptWidth:]
		before[0] = '…'
	}
	shown = printableLine(before)
	for _, r := range shown {
		indent++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			indent++
		}
	}
	return shown + printableLine(after), indent
}

func printableLine(part []rune) string {
	return Printable(strings.ReplaceAll(string(part), "\t", "→"))
}
