// Command docs rewrites the generated tables in the manual. Run it in hack/.
//
// A table stands between the lines "<!-- generated: NAME -->" and "<!-- end -->".
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// pages holds the generated tables of each page, by name.
var pages = map[string]map[string]func() string{
	"feature-gates.md": {"gates": gates},
	"kinds.md": {
		"kinds":          storedKinds,
		"deleted kinds":  deletedKinds,
		"deleted fields": deletedFields,
		"unstored kinds": unstoredKinds,
	},
}

func main() {
	for page := range pages {
		if err := rewrite(filepath.Join("..", "docs", page)); err != nil {
			fmt.Fprintln(os.Stderr, "docs:", err)
			os.Exit(1)
		}
	}
}

func rewrite(path string) error {
	_, fresh, err := render(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(fresh), 0o644)
}

// render returns a page as it stands, and with its tables made afresh.
func render(path string) (current, fresh string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", "", err
	}
	fresh = string(data)
	for name, table := range pages[filepath.Base(path)] {
		start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->"
		before, rest, _ := strings.Cut(fresh, start)
		_, after, ok := strings.Cut(rest, end)
		if !ok {
			return "", "", fmt.Errorf("%s has no place for the table %q", path, name)
		}
		fresh = before + start + "\n" + table() + "\n" + end + after
	}
	return string(data), fresh, nil
}

func header(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
