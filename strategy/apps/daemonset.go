package apps

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/apps/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/apps"
)

const templateGeneration = appsv1.DeprecatedTemplateGeneration

// DaemonSet is the strategy of a DaemonSet.
var DaemonSet = &strategy.Strategy[v1.DaemonSet]{
	Default: v1.DefaultDaemonSet,
	Status: &strategy.Status[v1.DaemonSet]{
		Copy: func(to, from *v1.DaemonSet) { to.Status = from.Status },
		PrepareUpdate: func(c Cursor, set, old *v1.DaemonSet) {
			keepNumber(c, &set.ObjectMeta, &old.ObjectMeta, templateGeneration)
		},
		Rules:      rules.DaemonSetStatus,
		Transition: rules.DaemonSetStatusTransition,
	},
	Gates: func(c Cursor, set *v1.DaemonSet) {
		workload.PodTemplateGates(c.Field("spec").Field("template"), &set.Spec.Template)
	},
	PrepareCreate: func(c Cursor, set *v1.DaemonSet) {
		setTemplateGeneration(set, max(numberIn(c, &set.ObjectMeta, templateGeneration), 1))
	},
	PrepareUpdate: func(c Cursor, set, old *v1.DaemonSet) {
		keepNumber(c, &set.ObjectMeta, &old.ObjectMeta, templateGeneration)
		if !Equal(&set.Spec.Template, &old.Spec.Template) {
			setTemplateGeneration(set, numberIn(c, &old.ObjectMeta, templateGeneration)+1)
		}
	},
	Generation: func(set, old *v1.DaemonSet) bool { return !Equal(&set.Spec, &old.Spec) },
	Rules:      rules.DaemonSet,
	Transition: rules.DaemonSetTransition,
	Warnings: func(c Cursor, set, old *v1.DaemonSet) {
		if old == nil || !Equal(&set.Spec.Template, &old.Spec.Template) {
			workload.PodTemplateWarnings(c.Field("spec").Field("template"), &set.Spec.Template)
		}
	},
}

func setTemplateGeneration(set *v1.DaemonSet, n int64) {
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, templateGeneration, strconv.FormatInt(n, 10))
}
