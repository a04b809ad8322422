package render

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

var pieces = []string{
	"a", "a", " ", "\n", "\n", "\t", "\r", "<<", "=", "~", "null", "yes", "N", "0", "1", "0x", "e3", ".", ".inf", "_", "1:30", "2024-01-02",
	"-", "---", "...", "?", ":", ",", "[", "]", "{", "}", "#", "&", "*", "!", "|", ">", "'", `"`, `\`, "%", "@", "`", "/",
	"é", "😀", "\x00", "\x1b", "\x7f", "\u0085", "\u00A0", "\u2028", "\uFEFF", "\uFFFD", "\U000E0001", strings.Repeat("k", 1100),
}

var scalars = []any{nil, true, int64(-9223372036854775808), int64(9007199254740993), 0.1, 1e-7, 1e21, 1.7976931348623157e308, 18446744073709551615.0}

func randomText(r *rand.Rand) (text string) {
	for range r.IntN(5) {
		text += pieces[r.IntN(len(pieces))]
	}
	return text
}

func randomValue(r *rand.Rand, depth int) any {
	fields, items := map[string]any{}, []any{}
	switch kind := r.IntN(5); {
	case kind == 0:
		return scalars[r.IntN(len(scalars))]
	case kind < 3 || depth == 0:
		return randomText(r)
	case kind == 3:
		for range r.IntN(4) {
			items = append(items, randomValue(r, depth-1))
		}
		return items
	}
	for range r.IntN(4) {
		fields[randomText(r)] = randomValue(r, depth-1)
	}
	return fields
}

func TestKubectlReadsBackWhatIsPrinted(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 4000 {
		want := map[string]any{randomText(r): randomValue(r, 3)}
		for level := 0; i%20 == 0 && level < maxIndented-2; level++ {
			want = map[string]any{"a": want}
		}
		for _, print := range []func(map[string]any) ([]byte, error){YAML, JSON} {
			text, err := print(want)
			if err != nil {
				t.Fatal(err)
			}
			var raw json.RawMessage
			var got map[string]any
			if err := utilyaml.NewYAMLOrJSONDecoder(strings.NewReader(string(text)), 4096).Decode(&raw); err != nil {
				t.Fatalf("%v:\n%s", err, text)
			}
			if err := utiljson.Unmarshal(raw, &got); err != nil || !cmp.Equal(want, got) {
				t.Fatalf("%v %s\n%s", err, cmp.Diff(want, got), text)
			}
		}
	}
}
