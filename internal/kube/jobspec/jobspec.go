// Package jobspec holds what the rules and the strategy of a Job share.
package jobspec

import batchv1 "k8s.io/api/batch/v1"

// IsIndexed reports whether each pod of a Job gets an index to complete.
func IsIndexed(spec *batchv1.JobSpec) bool {
	return spec.CompletionMode != nil && *spec.CompletionMode == batchv1.IndexedCompletion
}

// GeneratedLabels returns the labels that the server gives the pods of a Job without a manual selector.
func GeneratedLabels(job *batchv1.Job) [4]struct{ Key, Value string } {
	return [...]struct{ Key, Value string }{
		{batchv1.JobNameLabel, job.Name}, {batchv1.ControllerUidLabel, string(job.UID)},
		{"job-name", job.Name}, {"controller-uid", string(job.UID)},
	}
}
