package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyShownNamesFail(t *testing.T) {
	const code = "`validation.Check` `Seen` cluster.Create(pod) corev1.Reserve() other.Prune() `fake/ctrlfake`"
	for line, want := range map[string]bool{
		"- ./validation.Check: removed":                     true,
		"- ./validation.Seen: changed from a to b":          true,
		"- (*Cluster).Create: changed from a to b":          true,
		"- ./types/core/v1.Reserve: removed":                true,
		"- package " + module + "/fake/ctrlfake: removed":   true,
		"something new that apidiff says":                   true,
		"- ./validation.Check.More: added":                  true,
		"- ./strategy.Kind.Create: added":                   false,
		"- ./validation.Prune: removed":                     false,
		"- ./validation.CheckUpdate: removed":               false,
		"- ./strategy.(*Strategy[T]).GatedFields: removed":  false,
		"- package " + module + "/types/something: removed": false,
	} {
		var out strings.Builder
		if err := judgeBreaks(strings.NewReader(line), &out, code); (err != nil) != want || (out.Len() == 0) != want {
			t.Errorf("%s: printed %q, and got %v", line, &out, err)
		}
	}
}

func TestExamplesRunWithoutTheTestsBesideThem(t *testing.T) {
	t.Chdir("../../..")
	for output, wantPass := range map[string]bool{"1.31 from a file": true, "1.30 from a file": false} {
		base := t.TempDir()
		for name, text := range map[string]string{"words": "from a file", "a_test.go": `package a_test
			import ("fmt"; "os"; "testing"; "` + module + `/featuregates")
			var words, _ = os.ReadFile("words")
			func TestGone(t *testing.T) { featuregates.NoLongerThere() }
			func Example() {
				fmt.Println(featuregates.V1_31, string(words))
				// Output: ` + output + `
			}`} {
			if err := os.WriteFile(filepath.Join(base, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := run([]string{"examples", base}); (err == nil) != wantPass {
			t.Errorf("with the output %q: got %v", output, err)
		}
	}
}
