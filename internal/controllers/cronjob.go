package controllers

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// The stand-in for the time of a run: as a date, and in minutes since 1970.
const (
	runTime    = "2027-01-15T08:00:00Z"
	runMinutes = "30000000"
)

// ofCronJob returns the Job of one run. Of its template's metadata, a Job gets only the labels and annotations.
func ofCronJob(env defaults.Env, cron *batchv1.CronJob) []Child {
	template := &cron.Spec.JobTemplate
	job := &batchv1.Job{
		TypeMeta: metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"},
		ObjectMeta: metav1.ObjectMeta{
			Name:            cron.Name + "-" + runMinutes,
			Namespace:       cron.Namespace,
			Labels:          template.Labels,
			Annotations:     template.Annotations,
			OwnerReferences: controlledBy("batch/v1", "CronJob", &cron.ObjectMeta),
		},
		Spec: template.Spec,
	}
	if env.Enabled(featuregates.CronJobsScheduledAnnotation) {
		job.Annotations = with(job.Annotations, batchv1.CronJobScheduledTimestampAnnotation, runTime)
	}
	child := Child{Object: job, Count: 1, Account: "cronjob-controller", FieldOfOwner: inJobTemplate}
	if len(template.Labels) == 0 && len(template.Spec.Template.Labels) > 0 {
		child.FieldOfOwner = inUnlabelledJobTemplate
	}
	if cron.Spec.Suspend != nil && *cron.Spec.Suspend {
		child.Count, child.CountField = 0, "spec.suspend"
	}
	return []Child{child}
}

func inJobTemplate(path string) string { return inTemplate("spec.jobTemplate", "metadata.name", path) }

// inUnlabelledJobTemplate is for a Job without labels, which the server gives those of its pod template.
func inUnlabelledJobTemplate(path string) string {
	if underAny(path, "metadata.labels") {
		return "spec.jobTemplate.spec.template." + path
	}
	return inJobTemplate(path)
}
