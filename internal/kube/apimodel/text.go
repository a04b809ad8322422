package apimodel

import (
	"fmt"
	"strings"
	"unicode"
)

// The data files are blocks of lines, and a line is columns between tabs. A
// block starts with a definition's name; the lines that follow start with a tab.
//
//	io.k8s.api.core.v1.ServiceSpec	object
//		ports	[]ServicePort	listType=map	listMapKeys=port|protocol
//
// A type in the package of its definition goes by its short name.

// Format returns a field of the named definition as one line, without its end.
func (f Field) Format(definition string) string {
	columns := []string{f.Name, strings.Replace(string(f.Type), packageOf(definition), "", 1)}
	if f.Required {
		columns = append(columns, "required")
	}
	for _, a := range f.attributes() {
		switch {
		case a.one != nil && *a.one != "":
			columns = append(columns, a.name+"="+*a.one)
		case a.many != nil && len(*a.many) > 0:
			columns = append(columns, a.name+"="+strings.Join(*a.many, "|"))
		}
	}
	return strings.Join(columns, "\t")
}

// String returns the definition as a block of lines.
func (d *Definition) String() string {
	var text strings.Builder
	text.WriteString(d.Format(d.Name) + "\n")
	for _, f := range d.Fields {
		text.WriteString("\t" + f.Format(d.Name) + "\n")
	}
	return text.String()
}

type attribute struct {
	name string
	one  *string
	many *[]string
}

func (f *Field) attributes() [9]attribute {
	return [...]attribute{
		{name: "default", one: &f.Default},
		{name: "enum", many: &f.Enum},
		{name: "listType", one: &f.ListType},
		{name: "listMapKeys", many: &f.ListMapKeys},
		{name: "mapType", one: &f.MapType},
		{name: "patchStrategy", one: &f.PatchStrategy},
		{name: "patchMergeKey", one: &f.PatchMergeKey},
		{name: "unions", one: &f.Unions},
		{name: "featureGate", many: &f.MarkedGates},
	}
}

// parseField is the inverse of [Field.Format]. It reads generated data only,
// all of which a test parses, so a bad line is a bug.
func parseField(definition, line string) Field {
	columns := strings.Split(line, "\t")
	f := Field{Name: columns[0], Type: Type(columns[1])}
	if leaf := f.Type.Leaf(); unicode.IsUpper(rune(leaf[0])) {
		f.Type = f.Type[:len(f.Type)-len(leaf)] + Type(packageOf(definition)) + leaf
	}
	for _, column := range columns[2:] {
		if column == "required" {
			f.Required = true
		} else if name, value, _ := strings.Cut(column, "="); !f.set(name, value) {
			panic(fmt.Sprintf("apimodel: %s.%s has the unknown attribute %q", definition, f.Name, name))
		}
	}
	return f
}

func (f *Field) set(name, value string) bool {
	for _, a := range f.attributes() {
		if a.name != name {
			continue
		}
		if a.one != nil {
			*a.one = value
		} else {
			*a.many = strings.Split(value, "|")
		}
		return true
	}
	return false
}

func parseDefinition(name, block string) *Definition {
	lines := splitBlock(block)
	d := &Definition{Field: parseField(name, lines[0]), Fields: make([]Field, len(lines)-1)}
	for i, line := range lines[1:] {
		d.Fields[i] = parseField(name, line)
	}
	return d
}

func splitBlock(block string) []string {
	return strings.Split(strings.TrimSuffix(block, "\n"), "\n\t")
}

// indexBlocks finds the blocks of a file by name, without reading them.
func indexBlocks(text string) map[string]string {
	blocks := map[string]string{}
	name, start, end := "", 0, 0
	for line := range strings.Lines(text) {
		if line[0] != '\t' {
			name, start = line[:strings.IndexAny(line, "\t\n")], end
		}
		end += len(line)
		if name[0] != '#' {
			blocks[name] = text[start:end]
		}
	}
	return blocks
}

// packageOf returns a definition's name up to and including its last dot.
func packageOf(definition string) string {
	return definition[:strings.LastIndexByte(definition, '.')+1]
}
