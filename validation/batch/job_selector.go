package batch

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// jobSelector checks the selector of the spec at c.
func jobSelector(c Cursor, job *batchv1.Job) {
	selector := job.Spec.Selector
	Required(c.Field("selector"), selector)
	LabelSelectorShape(c.Field("selector"), selector)
	LabelSelectorValues(c.Field("selector").Waive("job.selectorValues"), selector)
	if workload.ValidSelector(selector) {
		workload.Selected(c.Field("template"), selector, job.Spec.Template.Labels)
	}
	if c.Creating() {
		generatedSelector(c, job, true)
	}
}

func jobSelectorTransition(c Cursor, job, old *batchv1.Job) {
	Immutable(c.Field("selector"), &job.Spec.Selector, &old.Spec.Selector)
	if c.Before(featuregates.V1_37) {
		// A Job from before the labels had a domain goes on without them.
		template := old.Spec.Template.ObjectMeta
		generatedSelector(c, job, metav1.HasLabel(template, batchv1.JobNameLabel) && metav1.HasLabel(template, batchv1.ControllerUidLabel))
	}
}

// generatedSelector checks that the labels and the selector are as the server generates them.
func generatedSelector(c Cursor, job *batchv1.Job, withDomain bool) {
	spec := &job.Spec
	if spec.Selector == nil || spec.ManualSelector != nil && *spec.ManualSelector {
		return
	}
	generated := make(map[string]string, 4)
	for _, label := range jobspec.GeneratedLabels(job) {
		if !withDomain && (label.Key == batchv1.JobNameLabel || label.Key == batchv1.ControllerUidLabel) {
			continue
		}
		generated[label.Key] = label.Value
		c := c.Field("template").Field("metadata").Field("labels").Key(label.Key)
		if value, ok := spec.Template.Labels[label.Key]; !ok {
			c.Required("job.generatedLabel", "the server set it to %q, and it has to stay", label.Value)
		} else if value != label.Value {
			c.Invalid("job.generatedLabel", value, "is the server's to set, here to %q; leave it out of a new Job, or set manualSelector", label.Value)
		}
	}
	if workload.ValidSelector(spec.Selector) && !workload.Matches(spec.Selector, generated) {
		c.Field("selector").Invalid("job.generatedSelector", Omitted, "is the server's to generate; leave it out of a new Job, or set manualSelector")
	}
}
