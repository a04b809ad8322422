package featuregates

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/internal/suggest"
)

// The two names that set every gate of a stage.
const (
	allAlpha = "AllAlpha"
	allBeta  = "AllBeta"
)

// A Set is a release and the value of every gate in it. It is immutable, and
// small enough to pass by value. The zero Set is the newest release as shipped.
type Set struct {
	flipped *flips // nil while every gate has its default
	age     uint8  // how many releases lie behind Newest
}

// flips marks the gates whose value is not their default.
type flips struct {
	builtin  [len(builtin) + 1]bool // by slot
	declared map[*definition]bool
}

// New returns the gates of a release with some of them set. As on
// kube-apiserver, "AllAlpha" and "AllBeta" set every gate of that stage that
// is not named itself. own adds gates made with [Declare]. Where one comes both
// as declared and from [Gate.At], the latter counts.
//
// The error lists every unknown gate, gate that the release lacks, and locked
// gate; or, if there is none, every missing dependency.
func New(release Release, settings map[string]bool, own ...Gate) (Set, error) {
	if !release.supported() {
		return Set{}, unsupported(release.Version())
	}
	s := Set{age: uint8(Newest - release)}
	if len(settings) == 0 && len(own) == 0 {
		return s, nil
	}
	own, err := distinct(own)
	if err != nil {
		return Set{}, err
	}
	known := slices.Concat(builtin[:], own)
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		errs = append(errs, checkSetting(release, known, name, settings[name]))
	}
	if err := errors.Join(errs...); err != nil {
		return Set{}, err
	}
	s.flipped = &flips{declared: map[*definition]bool{}}
	for _, g := range known {
		s.put(g, resolve(g.def.name, g.spec(release), settings))
	}
	for _, g := range known {
		errs = append(errs, s.checkDependencies(g))
	}
	if err := errors.Join(errs...); err != nil {
		return Set{}, err
	}
	return s, nil
}

// Release returns the release of the set.
func (s Set) Release() Release { return Newest - Release(s.age) }

// Enabled reports whether a gate is on, in constant time. A gate that the
// release does not have yet is off, and one that it no longer has keeps the
// value that it ended with. A declared gate that was not passed to [New] has
// its default.
func (s Set) Enabled(g Gate) bool {
	on := g.defaults>>s.age&1 != 0
	if s.flipped == nil {
		return on
	}
	if g.slot == 0 {
		return on != s.flipped.declared[g.def]
	}
	return on != s.flipped.builtin[g.slot]
}

// put gives a gate its value while New builds the set.
func (s Set) put(g Gate, on bool) {
	flipped := on != (g.defaults>>s.age&1 != 0)
	if g.slot != 0 {
		s.flipped.builtin[g.slot] = flipped
		return
	}
	s.flipped.declared[g.def] = flipped
	if origin := g.def.origin; origin != nil {
		s.put(withDefaults(origin), on)
	}
}

// resolve returns a gate's value. Like the server, it lets AllAlpha and
// AllBeta pass over a lock.
func resolve(name string, spec Spec, settings map[string]bool) bool {
	if on, ok := settings[name]; ok {
		return on
	}
	if on, ok := settings[allAlpha]; ok && spec.Stage == Alpha {
		return on
	}
	if on, ok := settings[allBeta]; ok && spec.Stage == Beta {
		return on
	}
	return spec.Default
}

// distinct checks the declared gates, and returns each once.
func distinct(own []Gate) (kept []Gate, _ error) {
	for _, g := range own {
		if err := g.checkDeclaration(); err != nil {
			return nil, err
		}
		i := slices.IndexFunc(kept, func(other Gate) bool { return other.def.name == g.def.name })
		switch {
		case i < 0:
			kept = append(kept, g)
		case cmp.Or(g.def.origin, g.def) != cmp.Or(kept[i].def.origin, kept[i].def):
			return nil, fmt.Errorf("feature gate %s is declared twice", g)
		case kept[i].def.origin == nil:
			kept[i] = g
		case g.def.origin != nil && g.def.version != kept[i].def.version:
			return nil, fmt.Errorf("feature gate %s is given twice, at the versions %s and %s", g, kept[i].def.version, g.def.version)
		}
	}
	return kept, nil
}

func checkSetting(release Release, known []Gate, name string, on bool) error {
	if name == allAlpha || name == allBeta {
		return nil
	}
	i := slices.IndexFunc(known, func(g Gate) bool { return g.def.name == name })
	if i < 0 {
		return unknownGate(known, name)
	}
	g := known[i]
	switch spec := g.spec(release); {
	case spec.Stage == 0:
		return fmt.Errorf("feature gate %s does not exist in %s; it was added in %s", g, g.version(release), g.def.history[0].Since)
	case spec.Stage == Removed:
		return fmt.Errorf("feature gate %s does not exist in %s; it was removed in %s, and ended as %t", g, g.version(release), spec.Since, spec.Default)
	case spec.Locked && on != spec.Default:
		return fmt.Errorf("feature gate %s is locked to %t in %s", g, spec.Default, g.version(release))
	}
	return nil
}

func unknownGate(known []Gate, name string) error {
	names := []string{allAlpha, allBeta}
	for _, g := range known {
		names = append(names, g.def.name)
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return fmt.Errorf("unknown feature gate %q; did you mean %s?", name, nearest)
	}
	return fmt.Errorf("unknown feature gate %q", name)
}

func (s Set) checkDependencies(g Gate) error {
	if !s.Enabled(g) {
		return nil
	}
	var errs []error
	for _, needed := range g.spec(s.Release()).DependsOn {
		if !s.Enabled(needed) {
			errs = append(errs, fmt.Errorf("feature gate %s depends on %s, which is off; set %[2]s=true or %[1]s=false", g, needed))
		}
	}
	return errors.Join(errs...)
}
