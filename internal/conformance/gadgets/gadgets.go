// Package gadgets is a kind of one's own, with most of what such a kind can have, for tests and benchmarks.
package gadgets

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/conversion"
)

// A Gadget is the hub, v2.
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec   Spec   `json:"spec,omitzero" default:"{}" rule:"!has(self.size) || self.size != 13" ruleMessage:"13 is unlucky"`
	Status Status `json:"status,omitzero"`
}

// Spec is a Gadget's.
type Spec struct {
	Size     int32              `json:"size,omitempty" default:"1" minimum:"1" maximum:"10"`
	Colour   string             `json:"colour,omitempty" enum:"blue,red"`
	Serial   string             `json:"serial,omitempty" immutable:"true"`
	Parts    []Part             `json:"parts,omitempty" listType:"map" listMapKeys:"name" patchStrategy:"merge" patchMergeKey:"name"`
	Replicas *int32             `json:"replicas,omitempty" minimum:"0"`
	Memory   *resource.Quantity `json:"memory,omitempty"`
	Env      []corev1.EnvVar    `json:"env,omitempty"`
	*Extras  `json:",inline"`
}

// Extras are inlined through a pointer.
type Extras struct {
	Weight uint8 `json:"weight,omitempty"`
}

// A Part is an item of a map list.
type Part struct {
	Name  string `json:"name" minLength:"1"`
	Grams int32  `json:"grams,omitempty" minimum:"0" maximum:"500"`
}

// Status is a Gadget's.
type Status struct {
	Replicas int32  `json:"replicas,omitempty" minimum:"0"`
	Phase    string `json:"phase,omitempty"`
}

// A GadgetV1 has the colour at another path, and lacks most of the rest.
type GadgetV1 struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Size int32 `json:"size,omitempty" default:"1" minimum:"1" maximum:"10"`
		Look struct {
			Paint string `json:"paint,omitempty" enum:"blue,red"`
		} `json:"look,omitzero"`
	} `json:"spec,omitzero"`
	Status struct {
		Phase string `json:"phase,omitempty"`
	} `json:"status,omitzero"`
}

// Hub marks the hub for controller-runtime.
func (*Gadget) Hub() {}

// ConvertTo refuses the size 13.
func (g *GadgetV1) ConvertTo(hub conversion.Hub) error {
	if g.Spec.Size == 13 {
		return errors.New("13 is unlucky")
	}
	to := hub.(*Gadget)
	to.ObjectMeta, to.Spec.Size, to.Spec.Colour, to.Status.Phase = g.ObjectMeta, g.Spec.Size, g.Spec.Look.Paint, g.Status.Phase
	return nil
}

// ConvertFrom is the reverse of ConvertTo.
func (g *GadgetV1) ConvertFrom(hub conversion.Hub) error {
	from := hub.(*Gadget)
	g.ObjectMeta, g.Spec.Size, g.Spec.Look.Paint, g.Status.Phase = from.ObjectMeta, from.Spec.Size, from.Spec.Colour, from.Status.Phase
	return nil
}

// DeepCopyObject implements [runtime.Object], as generated code would.
func (g *Gadget) DeepCopyObject() runtime.Object {
	out := *g
	g.DeepCopyInto(&out.ObjectMeta)
	spec := &out.Spec
	spec.Parts, spec.Env = slices.Clone(spec.Parts), slices.Clone(spec.Env)
	for i := range spec.Env {
		g.Spec.Env[i].DeepCopyInto(&spec.Env[i])
	}
	if spec.Replicas != nil {
		spec.Replicas = new(*spec.Replicas)
	}
	if spec.Memory != nil {
		spec.Memory = new(spec.Memory.DeepCopy())
	}
	if spec.Extras != nil {
		spec.Extras = new(*spec.Extras)
	}
	return &out
}

// DeepCopyObject implements [runtime.Object].
func (g *GadgetV1) DeepCopyObject() runtime.Object {
	out := *g
	g.DeepCopyInto(&out.ObjectMeta)
	return &out
}
