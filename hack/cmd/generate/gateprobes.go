package main

import (
	"context"
	"fmt"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
)

var (
	stages = map[string]string{"ALPHA": "Alpha", "BETA": "Beta", "": "GA", "DEPRECATED": "Deprecated"}

	lockComplaint = regexp.MustCompile(`feature gate (\w+) to \w+, feature is locked`)
	// Servers before 1.35 have no table of dependencies, but check a few among their options.
	dependencyComplaints = []*regexp.Regexp{
		regexp.MustCompile(`(\w+) is enabled, but depends on features that are disabled: \[([\w ]+)\]`),
		regexp.MustCompile(`(\w+) feature requires (\w+) feature`),
		regexp.MustCompile(`(\w+)\W+ feature gate can only be enabled if the \W+(\w+)`),
	}
)

// learnGates reads the stages and defaults from a running server, and the
// locks and dependencies from its complaints about flags.
func (r *release) learnGates(ctx context.Context) error {
	shipped, err := observe.Server(ctx, apiserver.Config{Release: r.name})
	if err != nil {
		return err
	}
	r.gates = map[string]*gate{}
	for name, seen := range shipped.Gates {
		stage, ok := stages[seen.Stage]
		if !ok {
			return fmt.Errorf("%s has the unknown stage %q", name, seen.Stage)
		}
		r.gates[name] = &gate{stage: stage, on: seen.On}
	}
	if err := r.learnLocks(ctx); err != nil {
		return err
	}
	return r.learnDependencies(ctx)
}

// learnLocks flips every gate at once; the server lists each that is locked.
func (r *release) learnLocks(ctx context.Context) error {
	complaints, err := r.complaints(ctx, r.spell(func(_ int, name string) bool { return !r.gates[name].on }))
	if err != nil {
		return err
	}
	matches := lockComplaint.FindAllStringSubmatch(complaints, -1)
	if len(matches) == 0 {
		return fmt.Errorf("no lock is recognised in: %s", complaints)
	}
	for _, match := range matches {
		r.gates[match[1]].locked = true
	}
	return nil
}

// learnDependencies needs, for each ordered pair of gates, one run with the
// first on and the second off. Give each gate its own half of the runs to be
// on in: no half holds another, so a dozen runs cover every pair. A dependency
// on a gate that is locked on cannot be missed, so it is not learnt.
func (r *release) learnDependencies(ctx context.Context) error {
	runs, halves := 1, []uint(nil)
	for len(halves) < len(r.gates) {
		runs, halves = runs+1, nil
		for set := range uint(1) << runs {
			if bits.OnesCount(set) == runs/2 {
				halves = append(halves, set)
			}
		}
	}
	for run := range runs {
		complaints, err := r.complaints(ctx, r.spell(func(i int, _ string) bool { return halves[i]>>run&1 != 0 }))
		if err != nil {
			return err
		}
		for _, pattern := range dependencyComplaints {
			for _, match := range pattern.FindAllStringSubmatch(complaints, -1) {
				g := r.gates[match[1]]
				if g == nil {
					return fmt.Errorf("no gate is recognised in: %s", match[0])
				}
				g.dependsOn = append(g.dependsOn, strings.Fields(match[2])...)
				slices.Sort(g.dependsOn)
				g.dependsOn = slices.Compact(g.dependsOn)
			}
		}
	}
	return nil
}

func (r *release) complaints(ctx context.Context, gates string) (string, error) {
	return observe.Complaints(ctx, apiserver.Config{Release: r.name, FeatureGates: gates})
}

// spell returns the --feature-gates flag that gives each unlocked gate the
// value that on returns for it. i is the gate's place in order of name.
func (r *release) spell(on func(i int, name string) bool) string {
	var settings []string
	for i, name := range slices.Sorted(maps.Keys(r.gates)) {
		if g := r.gates[name]; !g.locked && on(i, name) != g.on {
			settings = append(settings, fmt.Sprintf("%s=%t", name, !g.on))
		}
	}
	return strings.Join(settings, ",")
}
