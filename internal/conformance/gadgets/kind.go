package gadgets

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

// Colours gates spec.colour. It is alpha in the component's version 2.0, and beta from 2.1.
var Colours = featuregates.Declare("GadgetColours",
	featuregates.Spec{Since: featuregates.Version{Major: 2}, Stage: featuregates.Alpha},
	featuregates.Spec{Since: featuregates.Version{Major: 2, Minor: 1}, Stage: featuregates.Beta, Default: true},
)

// Strategy is the Gadget's.
var Strategy = &strategy.Strategy[Gadget]{
	Default: func(_ defaults.Env, g *Gadget) { defaults.Value(&g.Spec.Size, 1) },
	Status: &strategy.Status[Gadget]{
		Copy:  func(to, from *Gadget) { to.Status = from.Status },
		Rules: func(c Cursor, g *Gadget) { NonNegative(c.Field("status").Field("replicas"), g.Status.Replicas) },
	},
	Gates:      func(c Cursor, g *Gadget) { Gated(c.Field("spec").Field("colour"), Colours, &g.Spec.Colour) },
	Generation: func(g, old *Gadget) bool { return !Equal(&g.Spec, &old.Spec) },
	Rules: func(c Cursor, g *Gadget) {
		ObjectName(c, &g.ObjectMeta, DNSLabel)
		c = c.Field("spec")
		Between(c.Field("size"), g.Spec.Size, 1, 10)
		NonNegativeIfSet(c.Field("replicas"), g.Spec.Replicas)
		if g.Spec.Colour != "" {
			OneOf(c.Field("colour"), g.Spec.Colour, "blue", "red")
		}
		var names Seen[string]
		for i, part := range g.Spec.Parts {
			c := c.Field("parts").Index(i)
			Required(c.Field("name"), part.Name)
			names.Unique(c.Field("name"), part.Name)
			Between(c.Field("grams").Ratchet(), part.Grams, 0, 500)
		}
	},
	Transition: func(c Cursor, g, old *Gadget) {
		Immutable(c.Field("spec").Field("serial"), &g.Spec.Serial, &old.Spec.Serial)
	},
	Scale: func(g *Gadget) strategy.Replicas {
		return strategy.Replicas{Wanted: &g.Spec.Replicas, Observed: g.Status.Replicas}
	},
}

// Definition returns a new copy of the kind's definition.
func Definition() registry.Definition[Gadget] {
	return registry.Definition[Gadget]{
		Resource:         schema.GroupVersionResource{Group: "example.com", Version: "v2", Resource: "gadgets"},
		Strategy:         Strategy,
		Spokes:           []registry.Spoke{registry.ConvertibleSpoke[GadgetV1]("v1")},
		ShortNames:       []string{"gd"},
		SelectableFields: []string{"spec.serial", "spec.size"},
		Columns:          []registry.Column{{Name: "Colour", Type: "string", JSONPath: ".spec.colour"}},
	}
}

// Kind is what the definition defines.
var Kind = registry.Define(Definition())

// Config returns that of a cluster with the kind, in a version of its component.
func Config(componentVersion string) kubevet.Config {
	return kubevet.Config{Kinds: []registry.Kind{Kind}, ComponentVersion: componentVersion}
}
