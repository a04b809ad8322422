package batch

import (
	"strings"

	"github.com/robfig/cron/v3"
	batchv1 "k8s.io/api/batch/v1"

	. "github.com/kubevet/kubevet/validation"
)

// maxCronJobName leaves room, in the 63 characters of a Job's name, for the time of the run.
const maxCronJobName = 52

// CronJob checks a CronJob.
func CronJob(c Cursor, cronJob *batchv1.CronJob) {
	if c.Creating() {
		ObjectName(c, &cronJob.ObjectMeta, DNSSubdomain)
		if len(cronJob.Name) > maxCronJobName {
			c.Field("metadata").Field("name").Invalid("cronJob.nameLength", cronJob.Name, "starts the names of its Jobs, so it can have at most %d characters", maxCronJobName)
		}
	}
	c, spec := c.Field("spec"), &cronJob.Spec
	schedule(c.Field("schedule"), spec)
	if zone := spec.TimeZone; zone != nil && !isTimeZone(*zone) {
		c.Field("timeZone").Ratchet().Invalid("cronJob.timeZone", *zone, `has to be a name from the IANA time zone database, such as "Europe/Paris" or "UTC"`)
	}
	RequiredOneOf(c.Field("concurrencyPolicy"), spec.ConcurrencyPolicy, batchv1.AllowConcurrent, batchv1.ForbidConcurrent, batchv1.ReplaceConcurrent)
	NonNegativeIfSet(c.Field("startingDeadlineSeconds"), spec.StartingDeadlineSeconds)
	NonNegativeIfSet(c.Field("successfulJobsHistoryLimit"), spec.SuccessfulJobsHistoryLimit)
	NonNegativeIfSet(c.Field("failedJobsHistoryLimit"), spec.FailedJobsHistoryLimit)
	jobTemplate(c.Field("jobTemplate").Field("spec"), &spec.JobTemplate.Spec)
}

// CronJobTransition checks an update of a CronJob.
func CronJobTransition(c Cursor, cronJob, old *batchv1.CronJob) {
	c = c.Field("spec").Field("jobTemplate").Field("spec").Field("scheduling")
	schedulingTransition(c, cronJob.Spec.JobTemplate.Spec.Scheduling, old.Spec.JobTemplate.Spec.Scheduling)
}

func jobTemplate(c Cursor, spec *batchv1.JobSpec) {
	jobSpec(c, spec)
	if c.Creating() {
		schedulingParts(c.Field("scheduling"), spec.Scheduling)
	}
	if spec.Selector != nil {
		c.Field("selector").Invalid("cronJob.selector", Omitted, "each Job gets a selector of its own; leave it out")
	}
	if manual := spec.ManualSelector; manual != nil && *manual {
		c.Field("manualSelector").NotSupported("cronJob.selector", true, "each Job gets a selector of its own; leave it out")
	}
}

func schedule(c Cursor, spec *batchv1.CronJobSpec) {
	text := spec.Schedule
	if !Required(c, text) {
		return
	}
	if strings.Contains(text, "TZ") {
		c.Waive("cronJob.zoneInSchedule").Invalid("cronJob.zoneInSchedule", text, "cannot name a time zone; use spec.timeZone")
		if spec.TimeZone != nil {
			c.Invalid("cronJob.twoZones", text, "names a time zone, and so does spec.timeZone; keep only that one")
		}
	}
	// The parser would look for a zone among the host's files, so it never sees one.
	zone, times, hasZone := cutZone(text)
	if _, _, again := cutZone(times); hasZone && (again || zone != "" && zone != "Local" && !isTimeZone(zone)) {
		c.Invalid("cronJob.schedule", text, "has to start with at most one time zone, from the IANA database")
	} else if _, err := cron.ParseStandard(times); err != nil {
		c.Invalid("cronJob.schedule", text, `has to be five cron fields such as "30 2 * * mon-fri", or a word such as "@daily": %v`, err)
	}
}

// cutZone splits a schedule such as "TZ=UTC @daily".
func cutZone(schedule string) (zone, times string, found bool) {
	if !strings.HasPrefix(schedule, "TZ=") && !strings.HasPrefix(schedule, "CRON_TZ=") {
		return "", schedule, false
	}
	_, rest, _ := strings.Cut(schedule, "=")
	zone, times, _ = strings.Cut(rest, " ")
	return zone, strings.TrimSpace(times), true
}
