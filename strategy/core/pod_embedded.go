package core

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/pass"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// EmbeddedPodTemplate treats a pod template inside a type of your own as the
// server treats the one in a Deployment. In place, it fills in the defaults and
// drops the fields whose gate is off. It returns the errors, with paths below path.
//
// Old is the template that this one replaces, with its defaults, or nil. It lets
// an update keep what the server would let it keep, and is not changed.
func EmbeddedPodTemplate(req Request, path *field.Path, template, old *corev1.PodTemplateSpec) field.ErrorList {
	return Run(req, func(c Cursor, template, old *corev1.PodTemplateSpec) {
		if c := c.At(path); Required(c, template) {
			v1.DefaultPodTemplateSpec(req.Env(), template)
			pass.Prune(c, workload.PodTemplateGates, template, old)
			pass.Enforce(c, rules.PodTemplateSpec, nil, template, old)
		}
	}, template, old).Errors
}
