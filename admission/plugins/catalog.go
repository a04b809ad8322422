package plugins

import (
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/internal/builtin"
	"github.com/kubevet/kubevet/admission/internal/limits"
	"github.com/kubevet/kubevet/admission/internal/podsecurity"
	"github.com/kubevet/kubevet/admission/internal/quota"
	"github.com/kubevet/kubevet/admission/policy"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/featuregates"
)

// An entry is a plugin of kube-apiserver.
type entry struct {
	name      string
	byDefault bool
	// first and last are the releases that have it. Zero is no bound.
	first, last featuregates.Release
	// build is nil if kubevet lacks it.
	build builder
}

type builder func(Set, featuregates.Set) (admission.Plugin, error)

func (e entry) in(release featuregates.Release) bool {
	return e.first <= release && (e.last == 0 || release <= e.last)
}

func fixed(plugin admission.Plugin) builder {
	return func(Set, featuregates.Set) (admission.Plugin, error) { return plugin, nil }
}

func authorized(build func(builtin.Authorizer) admission.Plugin) builder {
	return func(s Set, _ featuregates.Set) (admission.Plugin, error) { return build(s.authorizer), nil }
}

func calling(build func(webhook.Config, builtin.Authorizer) admission.Plugin) builder {
	return func(s Set, _ featuregates.Set) (admission.Plugin, error) { return build(s.webhooks, s.authorizer), nil }
}

func podSecurity(s Set, gates featuregates.Set) (admission.Plugin, error) {
	return podsecurity.Plugin(s.podSecurity, gates)
}

func podNodeSelector(s Set, _ featuregates.Set) (admission.Plugin, error) {
	return builtin.PodNodeSelector(s.nodeSelectors)
}

// firstAfterOwn is the plugin before which a user's own ones run.
const firstAfterOwn = "MutatingAdmissionPolicy"

// catalog is in the order in which the plugins run.
var catalog = []entry{
	{name: "NamespaceLifecycle", byDefault: true, build: fixed(builtin.NamespaceLifecycle)},
	{name: "LimitRanger", byDefault: true, build: fixed(limits.Plugin())},
	{name: "ServiceAccount", byDefault: true, build: fixed(builtin.ServiceAccount)},
	{name: "TaintNodesByCondition", byDefault: true, build: fixed(builtin.TaintNodesByCondition)},
	{name: "AlwaysPullImages", build: fixed(builtin.AlwaysPullImages)},
	{name: "PodSecurity", byDefault: true, build: podSecurity},
	{name: "PodNodeSelector", build: podNodeSelector},
	{name: "Priority", byDefault: true, build: fixed(builtin.Priority)},
	{name: "DefaultTolerationSeconds", byDefault: true, build: fixed(builtin.DefaultTolerationSeconds)},
	{name: "DefaultStorageClass", byDefault: true, build: fixed(builtin.DefaultStorageClass)},
	{name: "StorageObjectInUseProtection", byDefault: true, build: fixed(builtin.StorageObjectInUseProtection)},
	{name: "PodGroupProtection", byDefault: true, first: featuregates.V1_36, build: fixed(builtin.PodGroupProtection)},
	{name: "OwnerReferencesPermissionEnforcement", build: authorized(builtin.OwnerReferencesPermissionEnforcement)},
	{name: "PersistentVolumeClaimResize", byDefault: true, build: fixed(builtin.PersistentVolumeClaimResize)},
	{name: "RuntimeClass", byDefault: true, build: fixed(builtin.RuntimeClass)},
	{name: "CertificateApproval", byDefault: true, build: authorized(builtin.CertificateApproval)},
	{name: "CertificateSigning", byDefault: true, build: authorized(builtin.CertificateSigning)},
	{name: "ClusterTrustBundleAttest", byDefault: true, build: authorized(builtin.ClusterTrustBundleAttest)},
	{name: "CertificateSubjectRestriction", byDefault: true, build: fixed(builtin.CertificateSubjectRestriction)},
	{name: "DefaultIngressClass", byDefault: true, build: fixed(builtin.DefaultIngressClass)},
	{name: "DenyServiceExternalIPs", build: fixed(builtin.DenyServiceExternalIPs)},
	{name: "PodTopologyLabels", byDefault: true, first: featuregates.V1_33, build: fixed(builtin.PodTopologyLabels)},
	{name: "NodeDeclaredFeatureValidator", byDefault: true, first: featuregates.V1_35, build: fixed(builtin.NodeDeclaredFeatureValidator)},
	{name: "JobValidation", byDefault: true, first: featuregates.V1_36, last: featuregates.V1_36, build: fixed(builtin.JobValidation)},
	{name: "PodResizeValidator", byDefault: true, first: featuregates.V1_36, build: fixed(builtin.PodResizeValidator)},
	{name: "MutatingAdmissionPolicy", byDefault: true, first: featuregates.V1_32, build: authorized(policy.Mutating)},
	{name: "MutatingAdmissionWebhook", byDefault: true, build: calling(webhook.Mutating)},
	{name: "ValidatingAdmissionPolicy", byDefault: true, build: authorized(policy.Validating)},
	{name: "ValidatingAdmissionWebhook", byDefault: true, build: calling(webhook.Validating)},
	{name: "ResourceQuota", byDefault: true, build: fixed(quota.Plugin())},

	{name: "AlwaysAdmit"},
	{name: "AlwaysDeny"},
	{name: "EventRateLimit"},
	{name: "ExtendedResourceToleration"},
	{name: "ImagePolicyWebhook"},
	{name: "LimitPodHardAntiAffinityTopology"},
	{name: "NamespaceAutoProvision"},
	{name: "NamespaceExists"},
	{name: "NodeRestriction"},
	{name: "PodTolerationRestriction"},
	// 1.36 has this one by default. It judges only PodGroups of v1alpha2, and kubevet refuses those as not supported.
	{name: "PodGroupWorkloadExists", first: featuregates.V1_36, last: featuregates.V1_36},
}
