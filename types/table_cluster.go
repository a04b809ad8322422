package types

import (
	"slices"

	apiserverinternalv1alpha1 "k8s.io/api/apiserverinternal/v1alpha1"
	certificatesv1 "k8s.io/api/certificates/v1"
	certificatesv1alpha1 "k8s.io/api/certificates/v1alpha1"
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	coordinationv1 "k8s.io/api/coordination/v1"
	coordinationv1alpha2 "k8s.io/api/coordination/v1alpha2"
	coordinationv1beta1 "k8s.io/api/coordination/v1beta1"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	flowcontrolv1beta3 "k8s.io/api/flowcontrol/v1beta3"
	lifecyclev1alpha1 "k8s.io/api/lifecycle/v1alpha1"
	nodev1 "k8s.io/api/node/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	certificates "github.com/kubevet/kubevet/types/certificates/v1"
	certificatesbeta "github.com/kubevet/kubevet/types/certificates/v1beta1"
	core "github.com/kubevet/kubevet/types/core/v1"
	events "github.com/kubevet/kubevet/types/events/v1"
	flowcontrol "github.com/kubevet/kubevet/types/flowcontrol/v1"
	flowcontrolbeta "github.com/kubevet/kubevet/types/flowcontrol/v1beta3"
	rbac "github.com/kubevet/kubevet/types/rbac/v1"
)

func clusterKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion, hub[core.Event](nil), hub(core.DefaultLimitRange), hub(core.DefaultNode), hub(core.DefaultResourceQuota)),
		in(apiserverinternalv1alpha1.SchemeGroupVersion, hub[apiserverinternalv1alpha1.StorageVersion](nil)),
		in(certificatesv1.SchemeGroupVersion,
			hub[certificates.CertificateSigningRequest](nil),
			hub[certificates.ClusterTrustBundle](nil),
			hub(certificates.DefaultPodCertificateRequest),
		),
		in(certificatesv1beta1.SchemeGroupVersion,
			twin[certificatesv1beta1.ClusterTrustBundle, certificates.ClusterTrustBundle](nil),
			spoke(certificatesbeta.DefaultPodCertificateRequest, certificatesbeta.PodCertificateRequestToHub, certificatesbeta.PodCertificateRequestFromHub),
		),
		in(certificatesv1alpha1.SchemeGroupVersion, twin[certificatesv1alpha1.ClusterTrustBundle, certificates.ClusterTrustBundle](nil)),
		in(coordinationv1.SchemeGroupVersion, hub[coordinationv1.Lease](nil)),
		in(coordinationv1beta1.SchemeGroupVersion, hub[coordinationv1beta1.LeaseCandidate](nil)),
		in(coordinationv1alpha2.SchemeGroupVersion, twin[coordinationv1alpha2.LeaseCandidate, coordinationv1beta1.LeaseCandidate](nil)),
		in(eventsv1.SchemeGroupVersion, spoke(nil, events.EventToHub, events.EventFromHub)),
		in(flowcontrolv1.SchemeGroupVersion, hub(flowcontrol.DefaultFlowSchema), hub(flowcontrol.DefaultPriorityLevelConfiguration)),
		in(flowcontrolv1beta3.SchemeGroupVersion,
			twin[flowcontrolv1beta3.FlowSchema](flowcontrol.DefaultFlowSchema),
			spoke(flowcontrolbeta.DefaultPriorityLevelConfiguration, flowcontrolbeta.PriorityLevelConfigurationToHub, flowcontrolbeta.PriorityLevelConfigurationFromHub),
		),
		in(lifecyclev1alpha1.SchemeGroupVersion, hub[lifecyclev1alpha1.Eviction](nil), hub[lifecyclev1alpha1.EvictionRequest](nil)),
		in(nodev1.SchemeGroupVersion, hub[nodev1.RuntimeClass](nil)),
		in(rbacv1.SchemeGroupVersion, hub[rbac.ClusterRole](nil), hub(rbac.DefaultClusterRoleBinding), hub[rbac.Role](nil), hub(rbac.DefaultRoleBinding)),
	)
}
