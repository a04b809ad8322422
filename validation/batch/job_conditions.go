package batch

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
)

// progress is what the conditions of a Job say. A Job is first bound to succeed
// or to fail, and once its pods are gone it is complete or failed.
type progress struct {
	succeeding, complete bool
	failing, failed      bool
	suspended, resumed   bool
}

func progressOf(status *batchv1.JobStatus) progress {
	return progress{
		succeeding: holds(status, batchv1.JobSuccessCriteriaMet), complete: holds(status, batchv1.JobComplete),
		failing: holds(status, batchv1.JobFailureTarget), failed: holds(status, batchv1.JobFailed),
		suspended: holds(status, batchv1.JobSuspended), resumed: has(status, batchv1.JobSuspended, corev1.ConditionFalse),
	}
}

func (p progress) finished() bool { return p.complete || p.failed }

func holds(status *batchv1.JobStatus, condition batchv1.JobConditionType) bool {
	return has(status, condition, corev1.ConditionTrue)
}

func has(status *batchv1.JobStatus, condition batchv1.JobConditionType, value corev1.ConditionStatus) bool {
	for i := range status.Conditions {
		if status.Conditions[i].Type == condition && status.Conditions[i].Status == value {
			return true
		}
	}
	return false
}

// successCriteria checks the condition SuccessCriteriaMet.
func (u *statusUpdate) successCriteria(c Cursor) {
	is, was, hasPolicy := u.is, u.was, u.spec.SuccessPolicy != nil
	stays(c, batchv1.JobSuccessCriteriaMet, is.succeeding, was.succeeding)
	if !is.succeeding {
		if is.complete && hasPolicy {
			follows(c, batchv1.JobComplete, batchv1.JobSuccessCriteriaMet)
		}
		return
	}
	if is.failing || is.failed {
		bothOutcomes(c, batchv1.JobSuccessCriteriaMet)
	}
	if was.complete && !was.succeeding {
		c.Invalid("job.lateSuccess", Omitted, "the Job is Complete, so it is too late to add SuccessCriteriaMet")
	}
	forAnyJob := c.Enabled(featuregates.JobManagedBy) || c.Enabled(featuregates.JobPodReplacementPolicy)
	if !forAnyJob && !was.succeeding && (!hasPolicy || !jobspec.IsIndexed(u.spec)) {
		c.Invalid("job.successWithoutPolicy", Omitted, "SuccessCriteriaMet is only for an indexed Job that has a successPolicy")
	}
}

// outcome checks that a Job ends in one way, step by step, and for good.
func (u *statusUpdate) outcome(c Cursor) {
	is, was := u.is, u.was
	stays(c, batchv1.JobComplete, is.complete, was.complete)
	stays(c, batchv1.JobFailureTarget, is.failing, was.failing)
	stays(c, batchv1.JobFailed, is.failed, was.failed)
	if is.complete && (is.failed || is.failing) && (!was.complete || is.failed != was.failed || is.failing != was.failing) {
		bothOutcomes(c, batchv1.JobComplete)
	}
	if is.complete && !was.complete && !is.succeeding {
		follows(c, batchv1.JobComplete, batchv1.JobSuccessCriteriaMet)
	}
	// The server also takes a change to failedIndexes as a cause to look.
	if is.failed && !is.failing && (!was.failed || !ptr.Equal(u.status.FailedIndexes, u.old.FailedIndexes)) {
		follows(c, batchv1.JobFailed, batchv1.JobFailureTarget)
	}
}

func stays(c Cursor, condition batchv1.JobConditionType, is, was bool) {
	if was && !is {
		c.Invalid("job.finalCondition", Omitted, "%s is True, and has to stay so", condition)
	}
}

func follows(c Cursor, condition, first batchv1.JobConditionType) {
	c.Invalid("job.conditionOrder", Omitted, "%s can only be True if %s is", condition, first)
}

func bothOutcomes(c Cursor, condition batchv1.JobConditionType) {
	c.Invalid("job.oneOutcome", Omitted, "%s cannot be True together with Failed or FailureTarget", condition)
}
