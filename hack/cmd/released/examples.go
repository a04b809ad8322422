package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// home is where, in the working tree, the go command is shown the released code.
// Nothing is written there.
const home = "internal/released"

// enterFolder is the first file of each package, whose other variables may read files as they are set.
const enterFolder = `package examples; import "os"; var _ = os.Chdir(%q)`

// runExamples builds all the examples into one program, since linking is the
// larger part of the cost. Each runs in its own folder of the released commit.
func runExamples(base string, packages []examplePackage) error {
	if len(packages) == 0 {
		return fmt.Errorf("%s has no Example functions", base)
	}
	scratch, err := os.MkdirTemp("", "released")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	o := overlay{base: base, scratch: scratch, Replace: map[string]string{}}
	for _, p := range packages {
		for name, text := range p.files {
			err = errors.Join(err, o.add(path.Join("examples", p.dir, name), text))
		}
		err = errors.Join(err, o.write(path.Join("examples", p.dir, "0.go"), fmt.Appendf(nil, enterFolder, filepath.Join(base, p.dir))))
	}
	err = errors.Join(err, o.write("main.go", mainProgram(base, packages)))
	config, _ := json.Marshal(o) // it is a map of strings
	configPath := filepath.Join(scratch, "overlay.json")
	if err := errors.Join(err, os.WriteFile(configPath, config, 0o600)); err != nil {
		return err
	}
	cmd := exec.Command("go", "run", "-overlay", configPath, "./"+home)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("the released examples fail against the working tree: %w", err)
	}
	return nil
}

// An overlay is the argument of the go command's flag -overlay.
type overlay struct {
	Replace       map[string]string
	base, scratch string
}

var internalImport = regexp.MustCompile(`"` + regexp.QuoteMeta(module) + `/([\w/]*\binternal/[\w/]+)"`)

// add adds a file. The internal packages that it imports, such as one that loads
// test data, are no part of the API, so they come from the released commit too.
func (o overlay) add(name string, text []byte) error {
	if o.Replace[path.Join(home, name)] != "" {
		return nil
	}
	moved := func(dir string) string { return strings.ReplaceAll(dir, "internal/", "private/") }
	var imported []string
	text = internalImport.ReplaceAllFunc(text, func(quoted []byte) []byte {
		dir := string(internalImport.FindSubmatch(quoted)[1])
		imported = append(imported, dir)
		return fmt.Appendf(nil, "%q", path.Join(module, home, moved(dir)))
	})
	err := o.write(name, text)
	for _, dir := range imported {
		files, _ := filepath.Glob(filepath.Join(o.base, dir, "*.*")) // the pattern is well formed
		for _, file := range files {
			if !strings.HasSuffix(file, "_test.go") {
				text, readErr := os.ReadFile(file)
				err = errors.Join(err, readErr, o.add(path.Join(moved(dir), filepath.Base(file)), text))
			}
		}
	}
	return err
}

func (o overlay) write(name string, text []byte) error {
	file := filepath.Join(o.scratch, strings.ReplaceAll(name, "/", "-"))
	o.Replace[path.Join(home, name)] = file
	return os.WriteFile(file, text, 0o600)
}

// mainProgram hands the examples that state their output to package testing. The others are only compiled.
func mainProgram(base string, packages []examplePackage) []byte {
	var imports, list bytes.Buffer
	for i, p := range packages {
		fmt.Fprintf(&imports, "import p%d %q\n", i, path.Join(module, home, "examples", p.dir))
		for _, example := range p.examples {
			function := fmt.Sprintf("p%d.Example%s", i, example.Name)
			if example.Output == "" && !example.EmptyOutput {
				fmt.Fprintf(&list, "_ = %s\n", function)
				continue
			}
			fmt.Fprintf(&list, "all = append(all, testing.InternalExample{Name: %q, F: in(%q, %s), Output: %q, Unordered: %t})\n",
				path.Join(p.dir, "Example"+example.Name), filepath.Join(base, p.dir), function, example.Output, example.Unordered)
		}
	}
	return fmt.Appendf(nil, `package main
import ("fmt"; "os"; "testing")
%s
func in(dir string, example func()) func() {
	return func() {
		if err := os.Chdir(dir); err != nil { panic(err) }
		example()
	}
}
func main() {
	var all []testing.InternalExample
	%s
	fmt.Println("running", len(all), "released examples")
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, nil, nil, all)
}
`, &imports, &list)
}
