package types

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	schedulingv1alpha3 "k8s.io/api/scheduling/v1alpha3"
	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"

	apps "github.com/kubevet/kubevet/types/apps/v1"
	autoscalingold "github.com/kubevet/kubevet/types/autoscaling/v1"
	autoscaling "github.com/kubevet/kubevet/types/autoscaling/v2"
	batch "github.com/kubevet/kubevet/types/batch/v1"
	core "github.com/kubevet/kubevet/types/core/v1"
	policy "github.com/kubevet/kubevet/types/policy/v1"
	scheduling "github.com/kubevet/kubevet/types/scheduling/v1"
	schedulingalpha "github.com/kubevet/kubevet/types/scheduling/v1alpha3"
	schedulingbeta "github.com/kubevet/kubevet/types/scheduling/v1beta1"
)

func workloadKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion, hub(core.DefaultReplicationController)),
		in(appsv1.SchemeGroupVersion,
			hub[apps.ControllerRevision](nil),
			hub(apps.DefaultDaemonSet),
			hub(apps.DefaultDeployment),
			hub(apps.DefaultReplicaSet),
			hub(apps.DefaultStatefulSet),
		),
		in(autoscalingv2.SchemeGroupVersion, hub(autoscaling.DefaultHorizontalPodAutoscaler)),
		in(autoscalingv1.SchemeGroupVersion,
			spoke(autoscalingold.DefaultHorizontalPodAutoscaler, autoscalingold.HorizontalPodAutoscalerToHub, autoscalingold.HorizontalPodAutoscalerFromHub),
		),
		in(batchv1.SchemeGroupVersion, hub(batch.DefaultCronJob), hub(batch.DefaultJob)),
		in(policyv1.SchemeGroupVersion, hub(policy.DefaultPodDisruptionBudget)),
		in(schedulingv1.SchemeGroupVersion, hub(scheduling.DefaultPriorityClass)),
		in(schedulingv1beta1.SchemeGroupVersion, hub(schedulingbeta.DefaultPodGroup), hub[schedulingv1beta1.Workload](nil)),
		in(schedulingv1alpha3.SchemeGroupVersion,
			hub(schedulingalpha.DefaultCompositePodGroup),
			twin[schedulingv1alpha3.PodGroup](schedulingbeta.DefaultPodGroup),
			twin[schedulingv1alpha3.Workload, schedulingv1beta1.Workload](nil),
		),
	)
}
