package builtin

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// JobValidation keeps the parallelism of a Job whose pods are scheduled as a gang.
var JobValidation = admission.Plugin{Validator: onUpdate("", checkGangSize)}

// podGroupKind is that of 1.36. k8s.io/api has dropped the version, so its objects are read as they were given.
var podGroupKind = schema.GroupVersionKind{Group: schedulingv1.GroupName, Version: "v1alpha2", Kind: "PodGroup"}

func checkGangSize(ctx context.Context, r *admission.Attributes, job, old *batchv1.Job) error {
	if !r.Enabled(featuregates.WorkloadWithJob) || ptr.Equal(job.Spec.Parallelism, old.Spec.Parallelism) {
		return nil
	}
	groups, err := r.Reader.List(ctx, podGroupKind, r.Namespace)
	if err != nil {
		return apierrors.NewInternalError(err)
	}
	for _, obj := range groups {
		group, ok := obj.(*unstructured.Unstructured)
		if !ok {
			continue
		}
		own := metav1.IsControlledBy(group, old)
		if named := old.Spec.Template.Spec.SchedulingGroup; named != nil && named.PodGroupName != nil {
			own = *named.PodGroupName == group.GetName()
		}
		if gang, _, _ := unstructured.NestedFieldNoCopy(group.Object, "spec", "schedulingPolicy", "gang"); own && gang != nil {
			return r.Forbid(cause("job.gangParallelism", "spec.parallelism", "it cannot change, since the PodGroup %q schedules the pods as a gang", group.GetName()), reference("PodGroup", group))
		}
	}
	return nil
}
