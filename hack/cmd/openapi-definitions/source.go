package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// A source is the declarations of some packages, by "import/path.Name". It is
// read from syntax alone: markers are comments, and API types are too plain to
// need the type checker.
type source struct {
	types     map[string]*goType
	constants map[string]*constant
}

type goPackage struct {
	ImportPath, Dir string
	GoFiles         []string
	markers         markers
}

// A scope resolves the names in one file.
type scope struct {
	pkg     *goPackage
	imports map[string]string
}

type goType struct {
	scope
	spec    *ast.TypeSpec
	markers markers
}

type constant struct {
	scope
	typ, value ast.Expr
}

func load(root string, patterns []string) (*source, error) {
	list := exec.Command("go", append([]string{"list", "-find", "-json=ImportPath,Dir,GoFiles"}, patterns...)...)
	list.Dir, list.Stderr = root, os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the packages: %w", err)
	}
	s := &source{types: map[string]*goType{}, constants: map[string]*constant{}}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		pkg := &goPackage{markers: markers{}}
		if err := decoder.Decode(pkg); err != nil {
			return nil, err
		}
		for _, name := range pkg.GoFiles {
			if strings.Contains(name, "generated") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			if name == "doc.go" {
				pkg.markers = readMarkers(file.Comments...)
			}
			s.add(pkg, file)
		}
	}
	return s, nil
}

func (s *source) add(pkg *goPackage, file *ast.File) {
	in := scope{pkg, map[string]string{}}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if spec.Name != nil {
			in.imports[spec.Name.Name] = imported
		} else {
			in.imports[path.Base(imported)] = imported
		}
	}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.types[in.qualify(spec.Name)] = &goType{in, spec, readMarkers(decl.Doc, spec.Doc)}
			case *ast.ValueSpec:
				for i := 0; decl.Tok == token.CONST && i < len(spec.Values); i++ {
					s.constants[in.qualify(spec.Names[i])] = &constant{in, spec.Type, spec.Values[i]}
				}
			}
		}
	}
}

// qualify returns the key of the declaration that an expression names, or "".
func (in scope) qualify(name ast.Expr) string {
	switch name := name.(type) {
	case *ast.Ident:
		return in.pkg.ImportPath + "." + name.Name
	case *ast.SelectorExpr:
		if pkg, ok := name.X.(*ast.Ident); ok {
			return in.imports[pkg.Name] + "." + name.Sel.Name
		}
	}
	return ""
}

// named returns the type that an expression names, past any alias, or nil.
func (s *source) named(in scope, name ast.Expr) *goType {
	t := s.types[in.qualify(name)]
	if t != nil && t.spec.Assign.IsValid() {
		return s.named(t.scope, t.spec.Type)
	}
	return t
}

// structOf returns the declaration that has the fields of a struct type, or nil.
func (s *source) structOf(t *goType) *goType {
	for ; t != nil; t = s.named(t.scope, t.spec.Type) {
		if _, ok := t.spec.Type.(*ast.StructType); ok {
			break
		}
	}
	return t
}

// evaluate returns the value of a constant string expression, and its named type if it has one.
func (s *source) evaluate(in scope, typ, value ast.Expr) (text string, t *goType, ok bool) {
	switch value := value.(type) {
	case *ast.BasicLit:
		text, _ = strconv.Unquote(value.Value)
		ok = value.Kind == token.STRING
	case *ast.CallExpr:
		text, t, ok = s.evaluate(in, value.Fun, value.Args[0])
	default:
		if c := s.constants[in.qualify(value)]; c != nil {
			text, t, ok = s.evaluate(c.scope, c.typ, c.value)
		}
	}
	if typ != nil {
		t = s.named(in, typ)
	}
	return text, t, ok
}

// markers holds the values of the comment lines "+name" and "+name=value".
type markers map[string][]string

func readMarkers(comments ...*ast.CommentGroup) markers {
	found := markers{}
	for _, comment := range comments {
		for line := range strings.Lines(comment.Text()) {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				name, value, _ := strings.Cut(marker, "=")
				found[name] = append(found[name], value)
			}
		}
	}
	return found
}

func (m markers) has(name string) bool { return m[name] != nil }

func (m markers) value(name string) string { return strings.Join(m[name], ",") }
