package registry

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

// A Policy is how the server treats the requests for a resource, besides its
// rules. The zero Policy is that of most built-in kinds.
type Policy struct {
	// CreateOnUpdate lets an update of an object that does not exist create it.
	CreateOnUpdate bool
	// RequireResourceVersion refuses an update that does not say which version it replaces.
	RequireResourceVersion bool
	// Dependents is what a delete does to the object's dependents, unless it says.
	Dependents Dependents
	// GracePeriod, if set, returns the seconds that an object gets to shut down
	// when it is first deleted. Asked is what the delete asks for, or nil.
	GracePeriod func(obj runtime.Object, asked *int64) int64
}

// Dependents is a way to treat the dependents of a deleted object.
type Dependents int

// The ways to treat dependents.
const (
	DeleteDependents Dependents = iota
	OrphanDependents
	// NoDependents ignores whatever a delete says about dependents.
	NoDependents
)

// policyOf returns what was observed of a built-in resource on the newest real
// server. The table names a version only if it differs from the most stable one.
func policyOf(gvr schema.GroupVersionResource) Policy {
	policy, ok := policies[gvr.Resource+"."+gvr.Version+"."+gvr.Group]
	if !ok {
		policy = policies[gvr.GroupResource().String()]
	}
	if gvr.GroupResource() == corev1.Resource("pods") {
		policy.GracePeriod = podGracePeriod
	}
	return policy
}

// podGracePeriod gives time only to a pod that a node may be running.
func podGracePeriod(obj runtime.Object, asked *int64) int64 {
	pod, ok := obj.(*corev1.Pod)
	if !ok || pod.Spec.NodeName == "" || pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed {
		return 0
	}
	if seconds := ptr.Deref(asked, ptr.Deref(pod.Spec.TerminationGracePeriodSeconds, 0)); seconds >= 0 {
		return seconds
	}
	return 1
}
