package widgets

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A WidgetV1alpha1 is a Widget in its first version, which had no replicas and said "paint" for the colour.
type WidgetV1alpha1 struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Size     int32  `json:"size,omitempty" default:"1" minimum:"1" maximum:"10"`
		Paint    string `json:"paint,omitempty" enum:"blue,green,red"`
		Material string `json:"material,omitempty" immutable:"true"`
		Parts    []Part `json:"parts,omitempty" listType:"map" listMapKeys:"name"`
	} `json:"spec,omitzero" default:"{}"`
	Status WidgetStatus `json:"status,omitzero"`
}

func toV1(from *WidgetV1alpha1, to *Widget) error {
	to.Spec = WidgetSpec{Size: from.Spec.Size, Colour: from.Spec.Paint, Material: from.Spec.Material, Parts: from.Spec.Parts}
	to.Status = from.Status
	return nil
}

func fromV1(from *Widget, to *WidgetV1alpha1) error {
	to.Spec.Size, to.Spec.Paint, to.Spec.Material, to.Spec.Parts = from.Spec.Size, from.Spec.Colour, from.Spec.Material, from.Spec.Parts
	to.Status = from.Status
	return nil
}
