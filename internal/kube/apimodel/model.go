package apimodel

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubevet/kubevet/featuregates"
)

var (
	//go:embed zz_definitions.txt
	definitionsText string

	// Each line under a definition's name is a range of releases and a field as
	// those releases have it. The definition's own markers are the field ".".
	//
	//go:embed zz_changes.txt
	changesText string

	definitions = sync.OnceValue(func() map[string]string { return indexBlocks(definitionsText) })
	changes     = sync.OnceValue(func() map[string]string { return indexBlocks(changesText) })
)

// The two words that only the file of changes uses.
const (
	Self   = "."            // the name of the line for a definition's own markers
	Absent = Type("absent") // the type of a field that a release does not have
)

// Names returns the names of all definitions, sorted.
func Names() []string { return slices.Sorted(maps.Keys(definitions())) }

// Declared returns a definition as its Go type declares it, or nil. The caller
// owns the result.
func Declared(name string) *Definition {
	block, ok := definitions()[name]
	if !ok {
		return nil
	}
	return parseDefinition(name, block)
}

// A Model is the definitions of one release. It is safe for concurrent use.
type Model struct {
	release    featuregates.Release
	parsed     sync.Map // name → *Definition
	mergeTypes sync.Map // name → typed.ParseableType
}

var models = sync.OnceValue(func() map[featuregates.Release]*Model {
	all := map[featuregates.Release]*Model{}
	for _, release := range featuregates.Releases() {
		all[release] = &Model{release: release}
	}
	return all
})

// For returns the model of a supported release.
func For(release featuregates.Release) *Model { return models()[release] }

// Release returns the release of the model.
func (m *Model) Release() featuregates.Release { return m.release }

// Definition returns a definition as the release has it, or nil. The result is
// shared and must not be changed.
func (m *Model) Definition(name string) *Definition {
	if d, ok := m.parsed.Load(name); ok {
		return d.(*Definition)
	}
	d := Declared(name)
	if d == nil {
		return nil
	}
	for _, line := range splitBlock(changes()[name])[1:] {
		if releases, field, _ := strings.Cut(line, "\t"); inRange(releases, m.release) {
			d.change(parseField(name, field))
		}
	}
	m.parsed.Store(name, d)
	return d
}

func (d *Definition) change(f Field) {
	if f.Name == Self {
		f.Name = d.Name
		d.Field = f
	} else if f.Type == Absent {
		d.Fields = slices.DeleteFunc(d.Fields, func(g Field) bool { return g.Name == f.Name })
	} else if declared := d.Lookup(f.Name); declared != nil {
		f.MarkedGates = declared.MarkedGates
		*declared = f
	}
}

// Closure returns the named definitions and all that they refer to, by name.
func Closure(lookup func(name string) *Definition, names ...string) map[string]*Definition {
	found := map[string]*Definition{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; found[name] == nil {
			if d := lookup(name); d != nil {
				found[name] = d
				queue = append(queue, d.References()...)
			}
		}
	}
	return found
}

// inRange reports whether a release lies in a range such as "1.31-1.33".
func inRange(releases string, release featuregates.Release) bool {
	first, last, _ := strings.Cut(releases, "-")
	return minor(first) <= release.Minor() && release.Minor() <= minor(last)
}

func minor(release string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(release, "1."))
	return n
}
