package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var markdownCode = regexp.MustCompile("(?s)```.*?```|`[^`\n]+`")

// shownCode returns all the code that the manual shows: in README.md, docs/ and the examples.
func shownCode(base string, packages []examplePackage) (string, error) {
	var code strings.Builder
	pages, _ := filepath.Glob(filepath.Join(base, "docs", "*.md")) // the pattern is well formed
	for _, page := range append(pages, filepath.Join(base, "README.md")) {
		text, err := os.ReadFile(page)
		if err != nil {
			return "", err
		}
		code.WriteString(strings.Join(markdownCode.FindAllString(string(text), -1), "\n") + "\n")
	}
	for _, p := range packages {
		for _, text := range p.files {
			code.Write(text)
		}
	}
	return code.String(), nil
}

// judgeBreaks prints apidiff's lines, and fails if any is about what the manual shows.
func judgeBreaks(breaks io.Reader, out io.Writer, code string) error {
	var shown []string
	lines := bufio.NewScanner(breaks)
	for lines.Scan() {
		switch line := lines.Text(); {
		case line == "":
		case isShown(line, code):
			shown = append(shown, line)
		default:
			fmt.Fprintln(out, "not in the released manual:", strings.TrimPrefix(line, "- "))
		}
	}
	if len(shown) > 0 {
		return fmt.Errorf("these changes break what the released manual shows:\n%s", strings.Join(shown, "\n"))
	}
	return lines.Err()
}

var (
	brokenPackage = regexp.MustCompile(`^- package ` + regexp.QuoteMeta(module) + `/(\S+): `)
	// As in "- ./strategy.(*Strategy[T]).Check: removed". The root package has no prefix.
	brokenName = regexp.MustCompile(`^- (?:\./([\w/]+)\.)?(\S+\.)?(\w+)[:,] `)
)

// isShown errs on the side of yes: a name counts wherever it stands in code, unless
// it plainly belongs to another package, and so does a line that cannot be read.
func isShown(line, code string) bool {
	if match := brokenPackage.FindStringSubmatch(line); match != nil {
		return regexp.MustCompile(`\b` + match[1] + `\b`).MatchString(code)
	}
	match := brokenName.FindStringSubmatch(line)
	if match == nil {
		return true
	}
	pkg, isMember, name := path.Base(path.Join(module, match[1])), match[2] != "", match[3]
	if strings.HasSuffix(line, ": added") { // a new method breaks only those who implement its interface
		return regexp.MustCompile(regexp.QuoteMeta(pkg+"."+strings.TrimSuffix(match[2], ".")) + `\b`).MatchString(code)
	}
	for _, use := range regexp.MustCompile(`(?:(\w+)\.)?\b`+name+`\b`).FindAllStringSubmatch(code, -1) {
		// An import's name ends as its path does, such as "corev1" for types/core/v1.
		if qualifier := use[1]; isMember || qualifier == "" || strings.HasSuffix(qualifier, pkg) {
			return true
		}
	}
	return false
}
