package core

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// EmbeddedClaimTemplate defaults, in place, a template for claims that stands at
// path in a type of your own, and returns what the server would refuse in the
// template of an ephemeral volume.
func EmbeddedClaimTemplate(req Request, path *field.Path, template *corev1.PersistentVolumeClaimTemplate) field.ErrorList {
	return embeddedClaim(req, path, template, func(c Cursor, template *corev1.PersistentVolumeClaimTemplate) {
		v1.DefaultPersistentVolumeClaimSpec(req.Env(), &template.Spec)
		rules.PersistentVolumeClaimTemplate(c, template)
	})
}

// EmbeddedClaimSpec is [EmbeddedClaimTemplate] for a type that holds only the
// spec, or a whole PersistentVolumeClaim as a StatefulSet does.
func EmbeddedClaimSpec(req Request, path *field.Path, spec *corev1.PersistentVolumeClaimSpec) field.ErrorList {
	return embeddedClaim(req, path, spec, func(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
		v1.DefaultPersistentVolumeClaimSpec(req.Env(), spec)
		rules.PersistentVolumeClaimSpec(c, spec)
	})
}

func embeddedClaim[T any](req Request, path *field.Path, part *T, steps func(Cursor, *T)) field.ErrorList {
	return Check(req, func(c Cursor, part *T) {
		if c := c.At(path); Required(c, part) {
			steps(c, part)
		}
	}, part)
}
