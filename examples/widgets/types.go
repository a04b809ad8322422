// Package widgets is the API of a kind of one's own: its Go types in two
// versions, its feature gate and its strategy. docs/own-kinds.md walks through it.
package widgets

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Widget is a thing with a size.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   WidgetSpec   `json:"spec,omitzero" default:"{}"`
	Status WidgetStatus `json:"status,omitzero"`
}

// WidgetSpec is what a Widget should be like.
type WidgetSpec struct {
	Size     int32  `json:"size,omitempty" default:"1" minimum:"1" maximum:"10"`
	Colour   string `json:"colour,omitempty" enum:"blue,green,red"`
	Material string `json:"material,omitempty" immutable:"true"`
	Parts    []Part `json:"parts,omitempty" listType:"map" listMapKeys:"name"`
	Replicas *int32 `json:"replicas,omitempty" minimum:"0"`
}

// A Part is a piece of a Widget.
type Part struct {
	Name  string `json:"name" minLength:"1"`
	Grams int32  `json:"grams,omitempty" minimum:"0" maximum:"500"`
}

// WidgetStatus is what a Widget is like.
type WidgetStatus struct {
	Size     int32 `json:"size,omitempty" minimum:"0"`
	Replicas int32 `json:"replicas,omitempty" minimum:"0"`
}
