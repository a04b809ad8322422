package widgets

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/registry"
)

// GroupVersion is the API version that a Widget is stored in.
var GroupVersion = schema.GroupVersion{Group: "widgets.example.com", Version: "v1"}

// Kind is the Widget in both of its versions.
var Kind = registry.Define(registry.Definition[Widget]{
	Resource:         GroupVersion.WithResource("widgets"),
	Strategy:         Strategy,
	Spokes:           []registry.Spoke{registry.SpokeOf("v1alpha1", toV1, fromV1)},
	ShortNames:       []string{"wd"},
	SelectableFields: []string{"spec.material"},
	Columns:          []registry.Column{{Name: "Size", Type: "integer", JSONPath: ".spec.size"}},
})
