package featuregates

import (
	"errors"
	"fmt"
	"strings"
)

// Declare makes a gate of your own from its history, oldest first. Nothing is
// registered: pass the gate to [New] to make it settable. New also reports
// mistakes in the declaration.
//
// The versions in the history are Kubernetes releases, unless you pass New
// the result of [Gate.At].
func Declare(name string, history ...Spec) Gate {
	return withDefaults(&definition{name: name, history: cloneHistory(history)})
}

// At returns a declared gate as it is in one version of your own component,
// whatever the Kubernetes release. A [Set] that was given the result answers
// for the original gate too. Built-in gates follow the release, and are
// returned unchanged.
func (g Gate) At(version Version) Gate {
	if g.def == nil || g.slot != 0 {
		return g
	}
	def := *g.def
	def.version = version
	if def.origin == nil {
		def.origin = g.def
	}
	return withDefaults(&def)
}

func withDefaults(def *definition) Gate {
	g := Gate{def: def}
	for r := Oldest; r <= Newest; r++ {
		if g.spec(r).Default {
			g.defaults |= 1 << (Newest - r)
		}
	}
	return g
}

// checkDeclaration reports what is wrong with a gate that was passed to New.
func (g Gate) checkDeclaration() error {
	if g.def == nil {
		return errors.New("the zero Gate is not a feature gate; make one with Declare")
	}
	name, history := g.def.name, g.def.history
	if name == "" || strings.ContainsAny(name, ",=: \t") {
		return fmt.Errorf("feature gate name %q must not be empty or hold a comma, colon, equals sign or space", name)
	}
	if _, taken := Lookup(name); taken || name == allAlpha || name == allBeta {
		return fmt.Errorf("feature gate %s cannot be declared: Kubernetes uses that name", name)
	}
	if len(history) == 0 {
		return fmt.Errorf("feature gate %s is declared with no Spec", name)
	}
	for i, spec := range history {
		if spec.Stage < Alpha || spec.Stage > Removed {
			return fmt.Errorf("feature gate %s is declared with no valid stage for %s", name, spec.Since)
		}
		if i > 0 && spec.Since.compare(history[i-1].Since) <= 0 {
			return fmt.Errorf("feature gate %s lists %s after %s; versions must rise", name, spec.Since, history[i-1].Since)
		}
	}
	return nil
}
