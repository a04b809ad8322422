package cli

import (
	"strings"
	"testing"
)

func TestPrintableLinesTakesAnyPieces(t *testing.T) {
	const lines, want = "\"é\u009b\"\n\"\u202e\"\n", `"é\u009b"` + "\n" + `"\u202e"` + "\n"
	for cut := range len(lines) {
		var out strings.Builder
		p := printableLines{out: &out}
		for _, piece := range []string{lines[:cut], lines[cut:]} {
			if n, err := p.Write([]byte(piece)); n != len(piece) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(piece), err)
			}
		}
		if out.String() != want {
			t.Errorf("cut at %d: got %q, want %q", cut, out.String(), want)
		}
	}
}
