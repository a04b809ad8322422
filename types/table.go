package types

import (
	"slices"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	admissionregistrationv1alpha1 "k8s.io/api/admissionregistration/v1alpha1"
	admissionregistrationv1beta1 "k8s.io/api/admissionregistration/v1beta1"
	apiserverinternalv1alpha1 "k8s.io/api/apiserverinternal/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	certificatesv1alpha1 "k8s.io/api/certificates/v1alpha1"
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	coordinationv1 "k8s.io/api/coordination/v1"
	coordinationv1alpha2 "k8s.io/api/coordination/v1alpha2"
	coordinationv1beta1 "k8s.io/api/coordination/v1beta1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	flowcontrolv1beta3 "k8s.io/api/flowcontrol/v1beta3"
	lifecyclev1alpha1 "k8s.io/api/lifecycle/v1alpha1"
	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	resourcev1beta2 "k8s.io/api/resource/v1beta2"
	schedulingv1 "k8s.io/api/scheduling/v1"
	schedulingv1alpha3 "k8s.io/api/scheduling/v1alpha3"
	schedulingv1beta1 "k8s.io/api/scheduling/v1beta1"
	storagev1 "k8s.io/api/storage/v1"
	storagev1alpha1 "k8s.io/api/storage/v1alpha1"
	storagev1beta1 "k8s.io/api/storage/v1beta1"
	storagemigrationv1 "k8s.io/api/storagemigration/v1"
	storagemigrationv1beta1 "k8s.io/api/storagemigration/v1beta1"

	admissionregistration "github.com/kubevet/kubevet/types/admissionregistration/v1"
	admissionregistrationAlpha "github.com/kubevet/kubevet/types/admissionregistration/v1alpha1"
	apps "github.com/kubevet/kubevet/types/apps/v1"
	autoscalingOld "github.com/kubevet/kubevet/types/autoscaling/v1"
	autoscaling "github.com/kubevet/kubevet/types/autoscaling/v2"
	batch "github.com/kubevet/kubevet/types/batch/v1"
	certificates "github.com/kubevet/kubevet/types/certificates/v1"
	certificatesBeta "github.com/kubevet/kubevet/types/certificates/v1beta1"
	core "github.com/kubevet/kubevet/types/core/v1"
	discovery "github.com/kubevet/kubevet/types/discovery/v1"
	events "github.com/kubevet/kubevet/types/events/v1"
	flowcontrol "github.com/kubevet/kubevet/types/flowcontrol/v1"
	flowcontrolBeta "github.com/kubevet/kubevet/types/flowcontrol/v1beta3"
	"github.com/kubevet/kubevet/types/internal/convert"
	networking "github.com/kubevet/kubevet/types/networking/v1"
	policy "github.com/kubevet/kubevet/types/policy/v1"
	rbac "github.com/kubevet/kubevet/types/rbac/v1"
	resource "github.com/kubevet/kubevet/types/resource/v1"
	resourceAlpha "github.com/kubevet/kubevet/types/resource/v1alpha3"
	resourceBeta "github.com/kubevet/kubevet/types/resource/v1beta1"
	scheduling "github.com/kubevet/kubevet/types/scheduling/v1"
	schedulingAlpha "github.com/kubevet/kubevet/types/scheduling/v1alpha3"
	schedulingBeta "github.com/kubevet/kubevet/types/scheduling/v1beta1"
	storage "github.com/kubevet/kubevet/types/storage/v1"
	storagemigration "github.com/kubevet/kubevet/types/storagemigration/v1"
)

// table lists every version of every built-in kind.
func table() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion,
			hub[core.ConfigMap](nil),
			hub(core.DefaultEndpoints),
			hub[core.Event](nil),
			hub(core.DefaultLimitRange),
			hub(core.DefaultNamespace),
			hub(core.DefaultNode),
			hub(core.DefaultPersistentVolume),
			hub(core.DefaultPersistentVolumeClaim),
			hub(core.DefaultPod),
			hub(core.DefaultPodTemplate),
			hub(core.DefaultReplicationController),
			hub(core.DefaultResourceQuota),
			hub(core.DefaultSecret),
			hub(core.DefaultService),
			hub[core.ServiceAccount](nil),
		),
		in(admissionregistrationv1.SchemeGroupVersion,
			hub(admissionregistration.DefaultMutatingAdmissionPolicy),
			hub(admissionregistration.DefaultMutatingAdmissionPolicyBinding),
			hub(admissionregistration.DefaultMutatingWebhookConfiguration),
			hub(admissionregistration.DefaultValidatingAdmissionPolicy),
			hub(admissionregistration.DefaultValidatingAdmissionPolicyBinding),
			hub(admissionregistration.DefaultValidatingWebhookConfiguration),
		),
		in(admissionregistrationv1beta1.SchemeGroupVersion,
			twin[admissionregistrationv1beta1.MutatingAdmissionPolicy](admissionregistration.DefaultMutatingAdmissionPolicy),
			twin[admissionregistrationv1beta1.MutatingAdmissionPolicyBinding](admissionregistration.DefaultMutatingAdmissionPolicyBinding),
			twin[admissionregistrationv1beta1.ValidatingAdmissionPolicy](admissionregistration.DefaultValidatingAdmissionPolicy),
			twin[admissionregistrationv1beta1.ValidatingAdmissionPolicyBinding](admissionregistration.DefaultValidatingAdmissionPolicyBinding),
		),
		in(admissionregistrationv1alpha1.SchemeGroupVersion,
			twin[admissionregistrationv1alpha1.MutatingAdmissionPolicy](admissionregistration.DefaultMutatingAdmissionPolicy),
			spoke(admissionregistrationAlpha.DefaultMutatingAdmissionPolicyBinding, convert.Alike[admissionregistration.MutatingAdmissionPolicyBinding], convert.Alike),
			twin[admissionregistrationv1alpha1.ValidatingAdmissionPolicy](admissionregistration.DefaultValidatingAdmissionPolicy),
			spoke(admissionregistrationAlpha.DefaultValidatingAdmissionPolicyBinding, convert.Alike[admissionregistration.ValidatingAdmissionPolicyBinding], convert.Alike),
		),
		in(apiserverinternalv1alpha1.SchemeGroupVersion, hub[apiserverinternalv1alpha1.StorageVersion](nil)),
		in(appsv1.SchemeGroupVersion,
			hub[apps.ControllerRevision](nil),
			hub(apps.DefaultDaemonSet),
			hub(apps.DefaultDeployment),
			hub(apps.DefaultReplicaSet),
			hub(apps.DefaultStatefulSet),
		),
		in(autoscalingv2.SchemeGroupVersion, hub(autoscaling.DefaultHorizontalPodAutoscaler)),
		in(autoscalingv1.SchemeGroupVersion,
			spoke(autoscalingOld.DefaultHorizontalPodAutoscaler, autoscalingOld.HorizontalPodAutoscalerToHub, autoscalingOld.HorizontalPodAutoscalerFromHub),
		),
		in(batchv1.SchemeGroupVersion,
			hub(batch.DefaultCronJob),
			hub(batch.DefaultJob),
		),
		in(certificatesv1.SchemeGroupVersion,
			hub[certificates.CertificateSigningRequest](nil),
			hub[certificates.ClusterTrustBundle](nil),
			hub(certificates.DefaultPodCertificateRequest),
		),
		in(certificatesv1beta1.SchemeGroupVersion,
			twin[certificatesv1beta1.ClusterTrustBundle, certificates.ClusterTrustBundle](nil),
			spoke(certificatesBeta.DefaultPodCertificateRequest, certificatesBeta.PodCertificateRequestToHub, certificatesBeta.PodCertificateRequestFromHub),
		),
		in(certificatesv1alpha1.SchemeGroupVersion, twin[certificatesv1alpha1.ClusterTrustBundle, certificates.ClusterTrustBundle](nil)),
		in(coordinationv1.SchemeGroupVersion, hub[coordinationv1.Lease](nil)),
		in(coordinationv1beta1.SchemeGroupVersion, hub[coordinationv1beta1.LeaseCandidate](nil)),
		in(coordinationv1alpha2.SchemeGroupVersion, twin[coordinationv1alpha2.LeaseCandidate, coordinationv1beta1.LeaseCandidate](nil)),
		in(discoveryv1.SchemeGroupVersion, hub(discovery.DefaultEndpointSlice)),
		in(eventsv1.SchemeGroupVersion, spoke(nil, events.EventToHub, events.EventFromHub)),
		in(flowcontrolv1.SchemeGroupVersion,
			hub(flowcontrol.DefaultFlowSchema),
			hub(flowcontrol.DefaultPriorityLevelConfiguration),
		),
		in(flowcontrolv1beta3.SchemeGroupVersion,
			twin[flowcontrolv1beta3.FlowSchema](flowcontrol.DefaultFlowSchema),
			spoke(flowcontrolBeta.DefaultPriorityLevelConfiguration, flowcontrolBeta.PriorityLevelConfigurationToHub, flowcontrolBeta.PriorityLevelConfigurationFromHub),
		),
		in(lifecyclev1alpha1.SchemeGroupVersion,
			hub[lifecyclev1alpha1.Eviction](nil),
			hub[lifecyclev1alpha1.EvictionRequest](nil),
		),
		in(networkingv1.SchemeGroupVersion,
			hub[networking.IPAddress](nil),
			hub[networking.Ingress](nil),
			hub(networking.DefaultIngressClass),
			hub(networking.DefaultNetworkPolicy),
			hub[networking.ServiceCIDR](nil),
		),
		in(networkingv1beta1.SchemeGroupVersion,
			twin[networkingv1beta1.IPAddress, networking.IPAddress](nil),
			twin[networkingv1beta1.ServiceCIDR, networking.ServiceCIDR](nil),
		),
		in(nodev1.SchemeGroupVersion, hub[nodev1.RuntimeClass](nil)),
		in(policyv1.SchemeGroupVersion, hub(policy.DefaultPodDisruptionBudget)),
		in(rbacv1.SchemeGroupVersion,
			hub[rbac.ClusterRole](nil),
			hub(rbac.DefaultClusterRoleBinding),
			hub[rbac.Role](nil),
			hub(rbac.DefaultRoleBinding),
		),
		in(resourcev1.SchemeGroupVersion,
			hub[resource.DeviceClass](nil),
			hub(resource.DefaultDeviceTaintRule),
			hub(resource.DefaultResourceClaim),
			hub(resource.DefaultResourceClaimTemplate),
			hub(resource.DefaultResourceSlice),
		),
		in(resourcev1beta2.SchemeGroupVersion,
			twin[resourcev1beta2.DeviceClass, resource.DeviceClass](nil),
			twin[resourcev1beta2.DeviceTaintRule](resource.DefaultDeviceTaintRule),
			twin[resourcev1beta2.ResourceClaim](resource.DefaultResourceClaim),
			twin[resourcev1beta2.ResourceClaimTemplate](resource.DefaultResourceClaimTemplate),
			twin[resourcev1beta2.ResourceSlice](resource.DefaultResourceSlice),
		),
		in(resourcev1beta1.SchemeGroupVersion,
			twin[resourcev1beta1.DeviceClass, resource.DeviceClass](nil),
			spoke(resourceBeta.DefaultResourceClaim, resourceBeta.ResourceClaimToHub, resourceBeta.ResourceClaimFromHub),
			spoke(resourceBeta.DefaultResourceClaimTemplate, resourceBeta.ResourceClaimTemplateToHub, resourceBeta.ResourceClaimTemplateFromHub),
			spoke(resourceBeta.DefaultResourceSlice, resourceBeta.ResourceSliceToHub, resourceBeta.ResourceSliceFromHub),
		),
		in(resourcev1alpha3.SchemeGroupVersion,
			spoke(nil, resourceAlpha.DeviceClassToHub, resourceAlpha.DeviceClassFromHub),
			twin[resourceAlpha.DeviceTaintRule](resource.DefaultDeviceTaintRule),
			hub[resourceAlpha.PodSchedulingContext](nil),
			spoke(resourceAlpha.DefaultResourceClaim, resourceAlpha.ResourceClaimToHub, resourceAlpha.ResourceClaimFromHub),
			spoke(resourceAlpha.DefaultResourceClaimTemplate, resourceAlpha.ResourceClaimTemplateToHub, resourceAlpha.ResourceClaimTemplateFromHub),
			hub(resourceAlpha.DefaultResourcePoolStatusRequest),
			spoke(resourceAlpha.DefaultResourceSlice, resourceAlpha.ResourceSliceToHub, resourceAlpha.ResourceSliceFromHub),
		),
		in(schedulingv1.SchemeGroupVersion, hub(scheduling.DefaultPriorityClass)),
		in(schedulingv1beta1.SchemeGroupVersion,
			hub(schedulingBeta.DefaultPodGroup),
			hub[schedulingv1beta1.Workload](nil),
		),
		in(schedulingv1alpha3.SchemeGroupVersion,
			hub(schedulingAlpha.DefaultCompositePodGroup),
			twin[schedulingv1alpha3.PodGroup](schedulingBeta.DefaultPodGroup),
			twin[schedulingv1alpha3.Workload, schedulingv1beta1.Workload](nil),
		),
		in(storagev1.SchemeGroupVersion,
			hub(storage.DefaultCSIDriver),
			hub[storage.CSINode](nil),
			hub[storage.CSIStorageCapacity](nil),
			hub(storage.DefaultStorageClass),
			hub(storage.DefaultVolumeAttachment),
			hub[storage.VolumeAttributesClass](nil),
		),
		in(storagev1beta1.SchemeGroupVersion, twin[storagev1beta1.VolumeAttributesClass, storage.VolumeAttributesClass](nil)),
		in(storagev1alpha1.SchemeGroupVersion, twin[storagev1alpha1.VolumeAttributesClass, storage.VolumeAttributesClass](nil)),
		in(storagemigrationv1.SchemeGroupVersion, hub[storagemigration.StorageVersionMigration](nil)),
		in(storagemigrationv1beta1.SchemeGroupVersion,
			twin[storagemigrationv1beta1.StorageVersionMigration, storagemigration.StorageVersionMigration](nil),
		),
	)
}
