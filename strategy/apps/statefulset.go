package apps

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/apps/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/apps"
)

// StatefulSet is the strategy of a StatefulSet.
var StatefulSet = &strategy.Strategy[v1.StatefulSet]{
	Default: v1.DefaultStatefulSet,
	Status: &strategy.Status[v1.StatefulSet]{
		Copy:       func(to, from *v1.StatefulSet) { to.Status = from.Status },
		Rules:      rules.StatefulSetStatus,
		Transition: rules.StatefulSetStatusTransition,
	},
	Gates:      statefulSetGates,
	Generation: func(set, old *v1.StatefulSet) bool { return !Equal(&set.Spec, &old.Spec) },
	Rules:      rules.StatefulSet,
	Transition: rules.StatefulSetTransition,
	Warnings:   statefulSetWarnings,
	Scale: func(set *v1.StatefulSet) strategy.Replicas {
		return strategy.Replicas{Wanted: &set.Spec.Replicas, Observed: set.Status.Replicas, Selector: set.Spec.Selector}
	},
}

// statefulSetGates leaves the claim templates alone, as the server does.
func statefulSetGates(c Cursor, set *v1.StatefulSet) {
	c, spec := c.Field("spec"), &set.Spec
	workload.PodTemplateGates(c.Field("template"), &spec.Template)
	Gated(c.Field("persistentVolumeClaimRetentionPolicy"), featuregates.StatefulSetAutoDeletePVC, &spec.PersistentVolumeClaimRetentionPolicy)
	if rolling := spec.UpdateStrategy.RollingUpdate; rolling != nil {
		Gated(c.Field("updateStrategy").Field("rollingUpdate").Field("maxUnavailable"), featuregates.MaxUnavailableStatefulSet, &rolling.MaxUnavailable)
	}
}

func statefulSetWarnings(c Cursor, set, old *v1.StatefulSet) {
	c, spec := c.Field("spec"), &set.Spec
	if old == nil || set.Generation != old.Generation {
		workload.PodTemplateWarnings(c.Field("template"), &spec.Template)
	}
	for i := range spec.VolumeClaimTemplates {
		c := c.Field("volumeClaimTemplates").Index(i)
		if old != nil { // the server's paths are odd in two different ways
			c = c.Field("Spec")
		}
		workload.PersistentVolumeClaimSpecWarnings(c, &spec.VolumeClaimTemplates[i].Spec)
	}
	if limit := spec.RevisionHistoryLimit; limit != nil && *limit < 0 && c.Since(featuregates.V1_33) {
		c.Field("revisionHistoryLimit").Warn("statefulSet.endlessHistory", "is negative, so no old revision is ever removed")
	}
}
