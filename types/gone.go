package types

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// A goneVersion is a version of some kinds that no supported release serves.
type goneVersion struct {
	apiVersion string
	removal    featuregates.Release
	kinds      []string
}

// longGone lists what Kubernetes removed before the oldest supported release,
// and old manifests still ask for.
var longGone = []goneVersion{
	{"admissionregistration.k8s.io/v1beta1", 22, []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}},
	{"apiextensions.k8s.io/v1beta1", 22, []string{"CustomResourceDefinition"}},
	{"apiregistration.k8s.io/v1beta1", 22, []string{"APIService"}},
	{"apps/v1beta1", 16, []string{"ControllerRevision", "Deployment", "StatefulSet"}},
	{"apps/v1beta2", 16, []string{"ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"}},
	{"authentication.k8s.io/v1beta1", 22, []string{"TokenReview"}},
	{"authorization.k8s.io/v1beta1", 22, []string{"LocalSubjectAccessReview", "SelfSubjectAccessReview", "SelfSubjectRulesReview", "SubjectAccessReview"}},
	{"autoscaling/v2beta1", 25, []string{"HorizontalPodAutoscaler"}},
	{"autoscaling/v2beta2", 26, []string{"HorizontalPodAutoscaler"}},
	{"batch/v1beta1", 25, []string{"CronJob"}},
	{"batch/v2alpha1", 21, []string{"CronJob"}},
	{"certificates.k8s.io/v1beta1", 22, []string{"CertificateSigningRequest"}},
	{"coordination.k8s.io/v1beta1", 22, []string{"Lease"}},
	{"discovery.k8s.io/v1beta1", 25, []string{"EndpointSlice"}},
	{"events.k8s.io/v1beta1", 25, []string{"Event"}},
	{"extensions/v1beta1", 16, []string{"DaemonSet", "Deployment", "NetworkPolicy", "PodSecurityPolicy", "ReplicaSet"}},
	{"extensions/v1beta1", 22, []string{"Ingress"}},
	{"flowcontrol.apiserver.k8s.io/v1beta1", 26, []string{"FlowSchema", "PriorityLevelConfiguration"}},
	{"flowcontrol.apiserver.k8s.io/v1beta2", 29, []string{"FlowSchema", "PriorityLevelConfiguration"}},
	{"networking.k8s.io/v1alpha1", 31, []string{"IPAddress", "ServiceCIDR"}},
	{"networking.k8s.io/v1beta1", 22, []string{"Ingress", "IngressClass"}},
	{"node.k8s.io/v1alpha1", 24, []string{"RuntimeClass"}},
	{"node.k8s.io/v1beta1", 25, []string{"RuntimeClass"}},
	{"policy/v1beta1", 25, []string{"PodDisruptionBudget", "PodSecurityPolicy"}},
	{"rbac.authorization.k8s.io/v1alpha1", 23, []string{"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}},
	{"rbac.authorization.k8s.io/v1beta1", 22, []string{"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"}},
	{"resource.k8s.io/v1alpha2", 31, []string{"PodSchedulingContext", "ResourceClaim", "ResourceClaimTemplate", "ResourceClass", "ResourceSlice"}},
	{"scheduling.k8s.io/v1alpha1", 23, []string{"PriorityClass"}},
	{"scheduling.k8s.io/v1beta1", 22, []string{"PriorityClass"}},
	{"storage.k8s.io/v1alpha1", 24, []string{"CSIStorageCapacity", "VolumeAttachment"}},
	{"storage.k8s.io/v1beta1", 22, []string{"CSIDriver", "CSINode", "StorageClass", "VolumeAttachment"}},
	{"storage.k8s.io/v1beta1", 27, []string{"CSIStorageCapacity"}},
}

// successors holds the kinds whose job went to another group or kind.
var successors = map[schema.GroupKind]schema.GroupKind{
	{Kind: "Endpoints"}:                               {Group: "discovery.k8s.io", Kind: "EndpointSlice"},
	{Group: "extensions", Kind: "DaemonSet"}:          {Group: "apps", Kind: "DaemonSet"},
	{Group: "extensions", Kind: "Deployment"}:         {Group: "apps", Kind: "Deployment"},
	{Group: "extensions", Kind: "Ingress"}:            {Group: "networking.k8s.io", Kind: "Ingress"},
	{Group: "extensions", Kind: "NetworkPolicy"}:      {Group: "networking.k8s.io", Kind: "NetworkPolicy"},
	{Group: "extensions", Kind: "ReplicaSet"}:         {Group: "apps", Kind: "ReplicaSet"},
	{Group: "resource.k8s.io", Kind: "ResourceClass"}: {Group: "resource.k8s.io", Kind: "DeviceClass"},
}

// preferred returns the most stable version that a release has of a kind or
// its successor, or nil.
func preferred(kind schema.GroupKind, release featuregates.Release) *resourceRow {
	if successor, ok := successors[kind]; ok {
		kind = successor
	}
	for i := range resourceRows {
		if row := &resourceRows[i]; row.gvk.GroupKind() == kind && row.in.Has(release) {
			return row
		}
	}
	return nil
}
