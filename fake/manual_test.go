package fake_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each Go block of the page is the whole body of an Example, output included.
func TestManualShowsExamples(t *testing.T) {
	example := regexp.MustCompile(`(?ms)^func Example\w*\(\) \{\n(.*?)^\}`)
	var bodies []string
	for _, pattern := range []string{"*_test.go", "ctrlfake/*_test.go", "../*_test.go"} {
		for _, path := range must(filepath.Glob(pattern)) {
			for _, match := range example.FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
				bodies = append(bodies, strings.ReplaceAll("\n"+match[1], "\n\t", "\n")[1:])
			}
		}
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../docs/operators.md"))), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no code")
	}
	for _, block := range blocks {
		if !slices.Contains(bodies, block[1]) {
			t.Errorf("no Example is:\n%s", block[1])
		}
	}
}
