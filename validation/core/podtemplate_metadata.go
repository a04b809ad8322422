package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// PodTemplateMetadata is the part of [PodTemplateSpec] that checks the labels and annotations.
func PodTemplateMetadata(c Cursor, template *corev1.PodTemplateSpec) {
	Labels(c.Field("labels"), template.Labels)
	Annotations(c.Field("annotations"), template.Annotations)
	podAnnotations(c.Field("annotations"), template.Annotations, &template.Spec)
}
