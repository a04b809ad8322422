package apiserver

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/utils/ptr"
)

// A Policy is what a store needs to know about a kind besides its rules. The zero Policy is that of most kinds.
type Policy struct {
	// CreateOnUpdate lets an update of an object that does not exist create it.
	CreateOnUpdate bool
	// RequireResourceVersion refuses an update that does not say which version it replaces.
	RequireResourceVersion bool
	// GarbageCollection is what a delete does to dependents unless it says. Empty means rest.DeleteDependents.
	GarbageCollection rest.GarbageCollectionPolicy
}

// The kinds, by group, whose policy on kube-apiserver 1.37 is not the usual one.
var (
	createdOnUpdate = map[string][]string{
		"":                          {"Endpoints", "Event", "LimitRange", "Service"},
		"coordination.k8s.io":       {"Lease", "LeaseCandidate"},
		"events.k8s.io":             {"Event"},
		"node.k8s.io":               {"RuntimeClass"},
		"rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"},
	}
	needResourceVersion = map[string][]string{
		"admissionregistration.k8s.io": {
			"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration",
			"ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration",
		},
		"certificates.k8s.io":       {"ClusterTrustBundle", "PodCertificateRequest"},
		"coordination.k8s.io":       {"Lease", "LeaseCandidate"},
		"internal.apiserver.k8s.io": {"StorageVersion"},
		"lifecycle.k8s.io":          {"Eviction", "EvictionRequest"},
		"node.k8s.io":               {"RuntimeClass"},
		"policy":                    {"PodDisruptionBudget"},
		"resource.k8s.io":           {"DeviceTaintRule", "ResourcePoolStatusRequest"},
		"scheduling.k8s.io":         {"CompositePodGroup", "PodGroup", "Workload"},
		"storage.k8s.io":            {"CSIDriver", "CSINode", "CSIStorageCapacity", "VolumeAttachment"},
		"storagemigration.k8s.io":   {"StorageVersionMigration"},
	}
	garbageCollection = map[schema.GroupKind]rest.GarbageCollectionPolicy{
		{Kind: "Event"}:                         rest.Unsupported,
		{Group: "events.k8s.io", Kind: "Event"}: rest.Unsupported,
		{Kind: "ReplicationController"}:         rest.OrphanDependents,
		{Group: "batch", Kind: "Job"}:           rest.OrphanDependents,
	}
)

func builtinPolicy(kind schema.GroupKind) Policy {
	return Policy{
		CreateOnUpdate:         slices.Contains(createdOnUpdate[kind.Group], kind.Kind),
		RequireResourceVersion: slices.Contains(needResourceVersion[kind.Group], kind.Kind),
		GarbageCollection:      garbageCollection[kind],
	}
}

// AllowCreateOnUpdate follows the [Policy].
func (s *Strategy[T]) AllowCreateOnUpdate(context.Context) bool { return s.Policy.CreateOnUpdate }

// AllowUnconditionalUpdate follows the [Policy].
func (s *Strategy[T]) AllowUnconditionalUpdate(ctx context.Context) bool {
	if s.kind.Kind == "DeviceTaintRule" { // only its stable version is strict
		if version := s.requestOf(ctx).APIVersion; version == "resource.k8s.io/v1alpha3" || version == "resource.k8s.io/v1beta2" {
			return true
		}
	}
	return !s.Policy.RequireResourceVersion
}

// DefaultGarbageCollectionPolicy follows the [Policy].
func (s *Strategy[T]) DefaultGarbageCollectionPolicy(context.Context) rest.GarbageCollectionPolicy {
	if s.Policy.GarbageCollection == "" {
		return rest.DeleteDependents
	}
	return s.Policy.GarbageCollection
}

// CheckGracefulDelete gives a Pod that is running on a node its time to stop. Any other kind goes at once.
func (s *Strategy[T]) CheckGracefulDelete(_ context.Context, obj runtime.Object, options *metav1.DeleteOptions) bool {
	pod, ok := obj.(*corev1.Pod)
	if !ok || options == nil {
		return false
	}
	seconds := ptr.Deref(options.GracePeriodSeconds, ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 0))
	switch {
	case pod.Spec.NodeName == "", pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed:
		seconds = 0
	case seconds < 0:
		seconds = 1
	}
	options.GracePeriodSeconds = &seconds
	return true
}
