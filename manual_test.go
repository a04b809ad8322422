package kubevet_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// manualPages returns the text of each page of the manual, by path.
func manualPages() map[string]string {
	pages := map[string]string{}
	for _, path := range append(must(filepath.Glob("docs/*.md")), "README.md", "testdata/README.md") {
		pages[path] = string(must(os.ReadFile(path)))
	}
	return pages
}

func withoutLayout(code string) string { return strings.Join(strings.Fields(code), " ") }

// Each Go block in the manual is an excerpt of code that is compiled, most of it of an Example that is run.
func TestManualShowsRealCode(t *testing.T) {
	var source strings.Builder
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			source.Write(must(os.ReadFile(path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	code, goBlock := withoutLayout(source.String()), regexp.MustCompile("(?s)```go\n(.*?)```")
	for path, page := range manualPages() {
		for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
			if !strings.Contains(code, withoutLayout(block[1])) {
				t.Errorf("%s shows code that is in no Go file:\n%s", path, block[1])
			}
		}
	}
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	anchor := strings.NewReplacer(" ", "-", "`", "", ",", "", "'", "", "/", "", ".", "", ":", "")
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for path, page := range manualPages() {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			target := path
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			_, err := os.Stat(target)
			found := err == nil && match[2] == ""
			if text, err := os.ReadFile(target); err == nil {
				for _, title := range heading.FindAllStringSubmatch(string(text), -1) {
					found = found || anchor.Replace(strings.ToLower(title[1])) == match[2]
				}
			}
			if !found {
				t.Errorf("%s has a link to nothing: %s", path, match[0])
			}
		}
	}
}

func TestManualNamesRealMakeTargets(t *testing.T) {
	makefile := string(must(os.ReadFile("Makefile")))
	for path, page := range manualPages() {
		for _, match := range regexp.MustCompile("`make ([a-z ]+)").FindAllStringSubmatch(page, -1) {
			for target := range strings.FieldsSeq(match[1]) {
				if !strings.Contains(makefile, "\n"+target+":") {
					t.Errorf("%s names the target %s, which the Makefile lacks", path, target)
				}
			}
		}
	}
}
