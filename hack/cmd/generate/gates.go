package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A gate is a feature gate in one release.
type gate struct {
	stage      string // the name of a featuregates.Stage
	on, locked bool
	dependsOn  []string
}

// gates writes the releases and the gate table.
func (g *generator) gates(ctx context.Context) error {
	known := map[string]*gate{}
	for _, r := range g.releases {
		if err := r.learnGates(ctx); err != nil {
			return fmt.Errorf("the gates of %s: %w", r.name, err)
		}
		maps.Copy(known, r.gates)
	}
	names := slices.Sorted(maps.Keys(known))

	s := newSource("featuregates")
	s.linef("// The supported releases.\nconst (")
	for _, r := range g.releases {
		s.linef("V1_%d Release = %[1]d", r.minor)
	}
	s.linef("\nOldest = V1_%d\nNewest = V1_%d\n)\n", g.releases[0].minor, g.releases[len(g.releases)-1].minor)
	s.linef("// The feature gates that kube-apiserver knows in some supported release.\nvar (")
	for i, name := range names {
		g.writeGate(s, name, i+1)
	}
	s.linef(")\n\nvar builtin = [...]Gate{\n%s,\n}", strings.Join(names, ",\n"))
	return g.writeGo("featuregates/zz_generated.go", s)
}

func (g *generator) writeGate(s *source, name string, slot int) {
	var specs, summary []string
	var previous gate
	defaults := map[*release]bool{}
	for _, r := range g.releases {
		current := gate{stage: "Removed", on: previous.on}
		if known := r.gates[name]; known != nil {
			current = *known
		} else if previous.stage == "" {
			continue
		}
		if current.fields() != previous.fields() {
			specs = append(specs, fmt.Sprintf("{Since: Version{1, %d}, %s},", r.minor, current.fields()))
		}
		if current.summary() != previous.summary() {
			summary = append(summary, r.name+" "+current.summary())
		}
		previous, defaults[r] = current, current.on
	}
	s.linef("// %s: %s.", name, strings.Join(summary, "; "))
	s.linef("%s = Gate{slot: %d, defaults: %s, def: &definition{name: %[1]q, history: []Spec{\n%[4]s\n}}}",
		name, slot, g.mask(func(r *release) bool { return defaults[r] }), strings.Join(specs, "\n"))
}

// fields spells the gate as the fields of a featuregates.Spec.
func (g gate) fields() string {
	fields := "Stage: " + g.stage
	if g.on {
		fields += ", Default: true"
	}
	if g.locked {
		fields += ", Locked: true"
	}
	if len(g.dependsOn) > 0 {
		fields += ", DependsOn: []Gate{" + strings.Join(g.dependsOn, ", ") + "}"
	}
	return fields
}

func (g gate) summary() string {
	value := "off"
	if g.on {
		value = "on"
	}
	if g.locked {
		value = "locked " + value
	}
	return g.stage + ", " + value
}
