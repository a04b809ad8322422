package batch

import (
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// JobStatus checks the status of a Job.
func JobStatus(c Cursor, job *batchv1.Job) {
	c, status := c.Field("status"), &job.Status
	NonNegative(c.Field("active"), status.Active)
	NonNegative(c.Field("succeeded"), status.Succeeded)
	NonNegative(c.Field("failed"), status.Failed)
	NonNegativeIfSet(c.Field("ready"), status.Ready)
	NonNegativeIfSet(c.Field("terminating"), status.Terminating)
	if pods := status.UncountedTerminatedPods; pods != nil {
		var seen Seen[types.UID]
		uncountedPods(c.Field("uncountedTerminatedPods").Field("succeeded"), pods.Succeeded, &seen)
		uncountedPods(c.Field("uncountedTerminatedPods").Field("failed"), pods.Failed, &seen)
	}
}

func uncountedPods(c Cursor, uids []types.UID, seen *Seen[types.UID]) {
	for i, uid := range uids {
		if uid == "" {
			c.Index(i).Invalid("job.uncountedPod", "", "has to be the uid of a pod")
		} else {
			seen.Unique(c.Index(i), uid)
		}
	}
}

// JobStatusTransition checks an update of a Job's status. Most of its rules came
// with JobManagedBy, to bind other controllers, and each of those applies only
// if the update touches a field that it speaks of.
func JobStatusTransition(c Cursor, job, old *batchv1.Job) {
	c, u := c.Field("status"), statusUpdate{&job.Spec, &job.Status, &old.Status, progressOf(&job.Status), progressOf(&old.Status)}
	u.successCriteria(c.Field("conditions"))
	if c.Enabled(featuregates.JobManagedBy) {
		u.outcome(c.Field("conditions"))
		u.counts(c)
		u.leftovers(c)
		u.startTime(c.Field("startTime"))
		u.completionTime(c.Field("completionTime"))
		u.indexes(c)
	}
}

type statusUpdate struct {
	spec        *batchv1.JobSpec
	status, old *batchv1.JobStatus
	is, was     progress
}

func (u *statusUpdate) counts(c Cursor) {
	status, old := u.status, u.old
	onlyGrows(c.Field("failed"), status.Failed, old.Failed)
	if elastic := jobspec.IsIndexed(u.spec) && ptr.Equal(u.spec.Completions, u.spec.Parallelism); !elastic {
		onlyGrows(c.Field("succeeded"), status.Succeeded, old.Succeeded)
	}
	if ready := status.Ready; ready != nil && *ready > status.Active && (status.Active != old.Active || !ptr.Equal(ready, old.Ready)) {
		c.Field("ready").Invalid("job.readyPods", *ready, "only active pods can be ready, and %d are active", status.Active)
	}
}

func onlyGrows(c Cursor, n, old int32) {
	if n < old {
		c.Invalid("job.countFalls", n, "can only grow; it has to be %d or more", old)
	}
}

// leftovers checks that a finished Job has no pods to look after.
func (u *statusUpdate) leftovers(c Cursor) {
	if !u.is.finished() {
		return
	}
	status, old := u.status, u.old
	left := func(name string, some, changed bool) {
		if some && (changed || !u.was.finished()) {
			c.Field(name).Invalid("job.podsLeft", Omitted, "a Job is only Complete or Failed once no such pod is left")
		}
	}
	left("active", status.Active > 0, status.Active != old.Active)
	left("terminating", ptr.Deref(status.Terminating, 0) > 0, !ptr.Equal(status.Terminating, old.Terminating))
	if pods := status.UncountedTerminatedPods; pods != nil {
		left("uncountedTerminatedPods", len(pods.Succeeded)+len(pods.Failed) > 0, !Equal(pods, old.UncountedTerminatedPods))
	}
}

func (u *statusUpdate) startTime(c Cursor) {
	start, changed := u.status.StartTime, !u.status.StartTime.Equal(u.old.StartTime)
	suspended := ptr.Deref(u.spec.Suspend, false)
	hadNoWork := suspended && ptr.Deref(u.spec.Completions, 1) == 0 && c.Since(featuregates.V1_33)
	if start == nil && u.is.finished() && (changed || !u.was.finished()) && !hadNoWork {
		c.Required("job.startTime", "a Job that is Complete or Failed has to have started")
	}
	switch resumes := u.was.suspended && u.is.resumed && c.Since(featuregates.V1_34); {
	case !changed || u.old.StartTime == nil || suspended || resumes:
	case c.Before(featuregates.V1_36):
		c.Required("job.startTimeMoves", "can only change while the Job is suspended")
	default:
		c.Invalid("job.startTimeMoves", Omitted, common.FieldImmutable+" unless the Job is suspended")
	}
}

func (u *statusUpdate) completionTime(c Cursor) {
	end, start := u.status.CompletionTime, u.status.StartTime
	changed := !end.Equal(u.old.CompletionTime)
	switch {
	case !changed && u.is.complete == u.was.complete:
	case end == nil && u.is.complete:
		c.Required("job.completionTime", "a Job that is Complete has to say since when")
	case end != nil && !u.is.complete:
		c.Invalid("job.completionTime", Omitted, "is only for a Job whose condition Complete is True")
	}
	if end != nil && changed && u.old.CompletionTime != nil {
		c.Invalid("job.completionTimeMoves", Omitted, "%s once it is set", common.ImmutableSince(c, featuregates.V1_34))
	}
	if end.Before(start) && (changed || !start.Equal(u.old.StartTime)) {
		c.Invalid("job.endsBeforeStart", Omitted, "lies before startTime")
	}
}

func (u *statusUpdate) indexes(c Cursor) {
	completed, failed, completions := u.status.CompletedIndexes, u.status.FailedIndexes, u.spec.Completions
	newCompleted, newFailed := completed != u.old.CompletedIndexes, !ptr.Equal(failed, u.old.FailedIndexes)
	switch c := c.Field("completedIndexes"); {
	case !newCompleted || completed == "":
	case !jobspec.IsIndexed(u.spec):
		needsIndexes(c)
	case completions != nil:
		indexList(c, completed, *completions)
	}
	c = c.Field("failedIndexes")
	switch {
	case !newFailed || failed == nil:
	case u.spec.BackoffLimitPerIndex == nil:
		c.Invalid("job.failIndex", *failed, "is only for a Job that has a backoffLimitPerIndex")
	case completions != nil:
		indexList(c, *failed, *completions)
	}
	if (newCompleted || newFailed) && failed != nil && completions != nil {
		if index, found := sharedIndex(completed, *failed, *completions); found {
			c.Invalid("job.indexInBoth", *failed, "index %d is in completedIndexes too", index)
		}
	}
}
