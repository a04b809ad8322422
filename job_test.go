package kubevet_test

import (
	"maps"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
)

func TestAppliedJobGetsTheGeneratedLabels(t *testing.T) {
	const manifest = `{apiVersion: batch/v1, kind: Job, metadata: {name: sum}, spec: {template: {
  metadata: {labels: {app: sum}}, spec: {restartPolicy: Never, containers: [{name: sum, image: sum}]}}}}`
	cluster := must(kubevet.New(kubevet.Config{}))
	result := must(cluster.Patch(nil, types.ApplyPatchType, []byte(manifest), kubevet.FieldManager("deployer"), kubevet.TypedResult()))
	job := result.Object.(*batchv1.Job)
	if job.Labels[batchv1.JobNameLabel] != "sum" || !maps.Equal(job.Labels, job.Spec.Template.Labels) {
		t.Errorf("want the labels of the template, %v, got %v", job.Spec.Template.Labels, job.Labels)
	}
}
