package batch

import (
	"strings"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/workload"
	v1 "github.com/kubevet/kubevet/types/batch/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/batch"
)

// CronJob is the strategy of a CronJob.
var CronJob = &strategy.Strategy[v1.CronJob]{
	Default: v1.DefaultCronJob,
	Status: &strategy.Status[v1.CronJob]{
		Copy:         func(to, from *v1.CronJob) { to.Status = from.Status },
		AnyFinalizer: true,
	},
	Gates: func(c Cursor, cronJob *v1.CronJob) {
		jobTemplateGates(c.Field("spec").Field("jobTemplate").Field("spec"), &cronJob.Spec.JobTemplate.Spec)
	},
	Generation: func(cronJob, old *v1.CronJob) bool { return !Equal(&cronJob.Spec, &old.Spec) },
	Rules:      rules.CronJob,
	Transition: rules.CronJobTransition,
	Warnings:   cronJobWarnings,
}

func cronJobWarnings(c Cursor, cronJob, old *v1.CronJob) {
	workload.WarnOfName(c, cronJob.Name)
	c, spec := c.Field("spec"), &cronJob.Spec
	if old == nil || cronJob.Generation != old.Generation {
		jobSpecWarnings(c.Field("jobTemplate").Field("spec"), &spec.JobTemplate.Spec)
	}
	if strings.Contains(spec.Schedule, "TZ") {
		c.Field("schedule").Warn("cronJob.zoneInSchedule", "names a time zone, which a new CronJob cannot do; move it to spec.timeZone")
	}
}
