package widgets

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
)

// A larger API would have deepcopy-gen or controller-gen write these.

// DeepCopyObject implements [runtime.Object].
func (w *Widget) DeepCopyObject() runtime.Object {
	out := *w
	w.DeepCopyInto(&out.ObjectMeta)
	if out.Spec.Parts = slices.Clone(w.Spec.Parts); w.Spec.Replicas != nil {
		out.Spec.Replicas = new(*w.Spec.Replicas)
	}
	return &out
}

// DeepCopyObject implements [runtime.Object].
func (w *WidgetV1alpha1) DeepCopyObject() runtime.Object {
	out := *w
	w.DeepCopyInto(&out.ObjectMeta)
	out.Spec.Parts = slices.Clone(w.Spec.Parts)
	return &out
}
