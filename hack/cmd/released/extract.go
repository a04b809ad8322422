package main

import (
	"bytes"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/printer"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An examplePackage is the Example functions of one folder, with only the
// declarations that they need. The tests beside them may use anything.
type examplePackage struct {
	dir      string // relative to the module
	examples []*doc.Example
	files    map[string][]byte // by name
}

// examplePackages returns those of the module at root.
func examplePackages(root string) (packages []examplePackage, err error) {
	err = filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil && dir != root || entry.Name() == "internal" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		p, err := extract(dir)
		if len(p.examples) > 0 {
			p.dir, _ = filepath.Rel(root, dir)
			packages = append(packages, p)
		}
		return err
	})
	return packages, err
}

func extract(dir string) (examplePackage, error) {
	p, positions := examplePackage{files: map[string][]byte{}}, token.NewFileSet()
	names, _ := filepath.Glob(filepath.Join(dir, "*_test.go")) // the pattern is well formed
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		if err != nil {
			return p, err
		}
		if strings.HasSuffix(file.Name.Name, "_test") {
			files = append(files, file)
		}
	}
	p.examples = doc.Examples(files...)
	needed := neededBy(p.examples, files)
	for _, file := range files {
		if keepOnly(file, needed); len(file.Decls) == 0 {
			continue
		}
		var text bytes.Buffer
		if err := printer.Fprint(&text, positions, file); err != nil {
			return p, err
		}
		p.files[strings.TrimSuffix(filepath.Base(positions.File(file.Pos()).Name()), "_test.go")+"_released.go"] = text.Bytes()
	}
	return p, nil
}

// neededBy returns the declarations that examples reach. A type brings its methods.
func neededBy(examples []*doc.Example, files []*ast.File) map[ast.Decl]bool {
	declared := map[string][]ast.Decl{}
	for _, file := range files {
		for _, decl := range file.Decls {
			for _, name := range namesOf(decl) {
				declared[name] = append(declared[name], decl)
			}
		}
	}
	needed := map[ast.Decl]bool{}
	var need func(name string)
	need = func(name string) {
		for _, decl := range declared[name] {
			if !needed[decl] {
				needed[decl] = true
				eachUse(decl, func(id *ast.Ident) {
					if id.Obj == nil || slices.ContainsFunc(files, func(f *ast.File) bool { return f.Scope.Lookup(id.Name) == id.Obj }) { // not a local variable
						need(id.Name)
					}
				})
			}
		}
	}
	for _, example := range examples {
		need("Example" + example.Name)
	}
	return needed
}

// namesOf returns the names that a declaration makes, or for a method, that of its type.
func namesOf(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			return []string{decl.Name.Name}
		}
		eachUse(decl.Recv.List[0].Type, func(id *ast.Ident) { names = append(names, id.Name) })
		return names[:1]
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// eachUse visits the identifiers in a node, but for those after a dot.
func eachUse(node ast.Node, visit func(*ast.Ident)) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			eachUse(node.X, visit)
			return false
		case *ast.Ident:
			visit(node)
		}
		return true
	})
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// keepOnly removes a file's other declarations, and the imports that only they used.
func keepOnly(file *ast.File, needed map[ast.Decl]bool) {
	imports := slices.Clone(file.Imports)
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { return !needed[decl] })
	if len(file.Decls) == 0 {
		return
	}
	used := map[string]bool{"_": true, ".": true}
	for _, decl := range file.Decls {
		eachUse(decl, func(id *ast.Ident) { used[id.Name] = used[id.Name] || id.Obj == nil })
	}
	kept := &ast.GenDecl{Tok: token.IMPORT, TokPos: file.Name.End(), Lparen: file.Name.End()}
	for _, spec := range imports {
		target, _ := strconv.Unquote(spec.Path.Value) // the parser has read it
		if spec.Name != nil && used[spec.Name.Name] ||
			spec.Name == nil && (used[path.Base(target)] || used[path.Base(majorVersion.ReplaceAllString(target, ""))]) {
			kept.Specs = append(kept.Specs, spec)
		}
	}
	// With no list of comments, the printer shows just those that the declarations carry, such as go:embed.
	file.Name.Name, file.Comments, file.Decls = "examples", nil, slices.Insert(file.Decls, 0, ast.Decl(kept))
}
