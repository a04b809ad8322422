package widgets

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

// WidgetColours is the gate of spec.colour. Its versions are the widget server's.
var WidgetColours = featuregates.Declare("WidgetColours",
	featuregates.Spec{Since: featuregates.Version{Major: 1, Minor: 1}, Stage: featuregates.Alpha},
	featuregates.Spec{Since: featuregates.Version{Major: 1, Minor: 2}, Stage: featuregates.Beta, Default: true},
)

// Strategy is all that a server knows about writing a Widget.
var Strategy = &strategy.Strategy[Widget]{
	Default: func(_ defaults.Env, w *Widget) { defaults.Value(&w.Spec.Size, 1) },
	Status: &strategy.Status[Widget]{
		Copy: func(to, from *Widget) { to.Status = from.Status },
		Rules: func(c Cursor, w *Widget) {
			NonNegative(c.Field("status").Field("size"), w.Status.Size)
			NonNegative(c.Field("status").Field("replicas"), w.Status.Replicas)
		},
	},
	Gates: func(c Cursor, w *Widget) {
		Gated(c.Field("spec").Field("colour"), WidgetColours, &w.Spec.Colour)
	},
	Generation: func(w, old *Widget) bool { return !Equal(&w.Spec, &old.Spec) },
	Rules: func(c Cursor, w *Widget) {
		ObjectName(c, &w.ObjectMeta, DNSLabel)
		spec(c.Field("spec"), &w.Spec)
	},
	Transition: func(c Cursor, w, old *Widget) {
		Immutable(c.Field("spec").Field("material"), &w.Spec.Material, &old.Spec.Material)
	},
	Warnings: func(c Cursor, w, old *Widget) {
		if old != nil && w.Spec.Size < old.Spec.Size {
			c.Field("spec").Field("size").Warn("widget.shrinks", "what is cut off a widget is lost")
		}
	},
	Scale: func(w *Widget) strategy.Replicas {
		return strategy.Replicas{Wanted: &w.Spec.Replicas, Observed: w.Status.Replicas}
	},
}

func spec(c Cursor, spec *WidgetSpec) {
	Between(c.Field("size"), spec.Size, 1, 10)
	NonNegativeIfSet(c.Field("replicas"), spec.Replicas)
	if spec.Colour != "" {
		OneOf(c.Field("colour"), spec.Colour, "blue", "green", "red")
	}
	var names Seen[string]
	for i, part := range spec.Parts {
		c := c.Field("parts").Index(i)
		Required(c.Field("name"), part.Name)
		names.Unique(c.Field("name"), part.Name)
		Between(c.Field("grams").Ratchet(), part.Grams, 0, 500)
	}
}
