package batch_test

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy/batch"
	"github.com/kubevet/kubevet/validation"
)

func storedJob(t *testing.T) *batchv1.Job {
	job := &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: "sum", Namespace: "math", UID: "u1"},
		Spec: batchv1.JobSpec{
			CompletionMode: new(batchv1.IndexedCompletion), Completions: new(int32(12)),
			SuccessPolicy: &batchv1.SuccessPolicy{Rules: []batchv1.SuccessPolicyRule{{SucceededIndexes: new("0,2-4")}}},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "sum"}},
				Spec:       corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "sum", Image: "sum:1"}}},
			},
		},
	}
	if errs := batch.Job.Create(validation.Request{}, job).Errors; errs != nil {
		t.Fatal(errs)
	}
	return job
}

func TestValidJobAllocatesNothing(t *testing.T) {
	job := storedJob(t)
	for name, old := range map[string]*batchv1.Job{"create": nil, "update": job.DeepCopy()} {
		if n := testing.AllocsPerRun(100, func() { batch.Job.Validate(validation.Request{}, job, old) }); n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestStoredJobHasItsOwnLabels(t *testing.T) {
	job := storedJob(t)
	job.Labels["app"] = "other"
	if got := job.Spec.Template.Labels["app"]; got != "sum" {
		t.Errorf("a change to the Job's labels made the template's %q", got)
	}
}

func TestChangesToAJobsTemplateAreNamed(t *testing.T) {
	old := storedJob(t)
	job := old.DeepCopy()
	job.Spec.Template.Spec.Containers[0].Image = "sum:2"
	errs := batch.Job.Update(validation.Request{}, job, old).Errors
	if len(errs) != 1 || errs[0].Field != "spec.template" || !strings.Contains(errs[0].Detail, "spec.template.spec.containers[0].image") {
		t.Errorf("want one error at spec.template that names the image, got %v", errs)
	}
}
