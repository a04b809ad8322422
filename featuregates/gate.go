package featuregates

import (
	"slices"
	"strconv"
	"strings"
)

// A Gate is a feature gate and its history. Gates are comparable. The zero
// Gate stands for no gate: it has no name and is never enabled.
type Gate struct {
	def *definition
	// slot is the gate's place in builtin, counted from 1. A declared gate has 0.
	slot uint16
	// defaults has a bit for each release, Newest in the lowest.
	defaults uint32
}

type definition struct {
	name    string
	history []Spec
	// origin and version are set by [Gate.At].
	origin  *definition
	version Version
}

// A Spec is the state of a gate from one version on.
type Spec struct {
	// Since is the first version that the Spec holds for. The history of a
	// built-in gate starts no earlier than [Oldest].
	Since Version
	Stage Stage
	// Default is the gate's value unless it is set. A Removed gate has it for good.
	Default bool
	// Locked gates cannot be set to anything but their default.
	Locked bool
	// DependsOn lists the gates that must be on while this one is.
	DependsOn []Gate
}

// A Stage is a step in the life of a gate.
type Stage int

// The stages of a gate.
const (
	Alpha Stage = iota + 1
	Beta
	GA
	Deprecated
	// Removed gates can no longer be set, and keep the value that they ended with.
	Removed
)

// String returns "alpha", "beta", "GA", "deprecated" or "removed".
func (s Stage) String() string {
	if s < Alpha || s > Removed {
		return "Stage(" + strconv.Itoa(int(s)) + ")"
	}
	return [...]string{"alpha", "beta", "GA", "deprecated", "removed"}[s-Alpha]
}

// All returns every gate that some supported release knows, sorted by name.
func All() []Gate { return slices.Clone(builtin[:]) }

// Lookup returns the built-in gate of that name.
func Lookup(name string) (Gate, bool) {
	i, ok := slices.BinarySearchFunc(builtin[:], name, func(g Gate, name string) int {
		return strings.Compare(g.def.name, name)
	})
	if !ok {
		return Gate{}, false
	}
	return builtin[i], true
}

// String returns the gate's name.
func (g Gate) String() string {
	if g.def == nil {
		return ""
	}
	return g.def.name
}

// Spec returns the gate's state in a release, and whether the release has the
// gate. Before the gate was added the Spec is zero; after its removal the
// stage is [Removed].
func (g Gate) Spec(r Release) (Spec, bool) {
	spec := g.spec(r)
	spec.DependsOn = slices.Clone(spec.DependsOn)
	return spec, spec.settable()
}

// History returns each change of the gate's state, oldest first.
func (g Gate) History() []Spec {
	if g.def == nil {
		return nil
	}
	return cloneHistory(g.def.history)
}

// spec is Spec without the copy.
func (g Gate) spec(r Release) Spec {
	if g.def == nil {
		return Spec{}
	}
	version := g.version(r)
	for _, spec := range slices.Backward(g.def.history) {
		if spec.Since.compare(version) <= 0 {
			return spec
		}
	}
	return Spec{}
}

// version returns the version that the gate's history is read at.
func (g Gate) version(r Release) Version {
	if g.def.origin != nil {
		return g.def.version
	}
	return r.Version()
}

func (s Spec) settable() bool { return s.Stage != 0 && s.Stage != Removed }

func cloneHistory(history []Spec) []Spec {
	history = slices.Clone(history)
	for i := range history {
		history[i].DependsOn = slices.Clone(history[i].DependsOn)
	}
	return history
}
