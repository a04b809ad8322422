package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/observe"
)

// fields writes the table of the fields that not every release has. A struct's
// fields are compared among the releases that publish the struct: where it is
// not published, it cannot be reached.
func (g *generator) fields(ctx context.Context) error {
	known := map[string]map[string]bool{}
	for _, r := range g.releases {
		if err := r.learnFields(ctx); err != nil {
			return fmt.Errorf("the fields of %s: %w", r.name, err)
		}
		for name, fields := range r.fields {
			if known[name] == nil {
				known[name] = map[string]bool{}
			}
			maps.Copy(known[name], fields)
		}
	}
	s := newSource("decode")
	s.linef("// fieldRows is sorted by struct and field.\nvar fieldRows = [...]fieldRow{")
	for _, name := range slices.Sorted(maps.Keys(known)) {
		for _, field := range slices.Sorted(maps.Keys(known[name])) {
			lacks := func(r *release) bool { return r.fields[name] != nil && !r.fields[name][field] }
			if slices.ContainsFunc(g.releases, lacks) {
				s.linef("{%q, %q, %s},", name, field, g.mask(func(r *release) bool { return r.fields[name][field] }))
			}
		}
	}
	s.linef("}")
	return g.writeGo("internal/decode/zz_generated.go", s)
}

// learnFields reads the fields of each struct, which it names like "core/v1.PodSpec".
func (r *release) learnFields(ctx context.Context) error {
	dir, err := observe.OpenAPIDir(ctx, r.name)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(dir, "v2.json"))
	if err != nil {
		return err
	}
	var document struct {
		Definitions map[string]struct{ Properties map[string]struct{} }
	}
	if err := json.Unmarshal(data, &document); err != nil {
		return err
	}
	r.fields = map[string]map[string]bool{}
	for name, definition := range document.Definitions {
		parts := strings.Split(name, ".")
		parts = parts[len(parts)-3:]
		fields := map[string]bool{}
		for field := range definition.Properties {
			fields[field] = true
		}
		r.fields[parts[0]+"/"+parts[1]+"."+parts[2]] = fields
	}
	return nil
}
