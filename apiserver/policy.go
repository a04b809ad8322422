package apiserver

import (
	"context"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/registry"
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

// policyOf returns kube-apiserver's policy for a version of a built-in kind, or
// for its most stable version if there is no such version. For any other kind it is zero.
func policyOf(gvk schema.GroupVersionKind) (policy registry.Policy) {
	if kind := registry.Builtin().Kind(gvk.GroupKind()); kind != nil {
		i := slices.IndexFunc(kind.Versions, func(v *registry.Version) bool { return v.GVK == gvk })
		policy = kind.Versions[max(i, 0)].Policy
	}
	return policy
}

func initialPolicy(kind schema.GroupKind) Policy { return hostPolicy(policyOf(kind.WithVersion(""))) }

func hostPolicy(policy registry.Policy) Policy {
	collection := map[registry.Dependents]rest.GarbageCollectionPolicy{registry.OrphanDependents: rest.OrphanDependents, registry.NoDependents: rest.Unsupported}
	return Policy{policy.CreateOnUpdate, policy.RequireResourceVersion, collection[policy.Dependents]}
}

// AllowCreateOnUpdate follows the [Policy].
func (s *Strategy[T]) AllowCreateOnUpdate(context.Context) bool { return s.Policy.CreateOnUpdate }

// AllowUnconditionalUpdate follows the [Policy]. As on kube-apiserver, the older
// versions of a DeviceTaintRule allow it although the stable one does not.
func (s *Strategy[T]) AllowUnconditionalUpdate(ctx context.Context) bool {
	sent := policyOf(s.kind.WithVersion(path.Base(s.requestOf(ctx).APIVersion)))
	lenientVersion := initialPolicy(s.kind).RequireResourceVersion && !sent.RequireResourceVersion
	return !s.Policy.RequireResourceVersion || lenientVersion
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
	if s.gracePeriod == nil || options == nil {
		return false
	}
	options.GracePeriodSeconds = new(s.gracePeriod(obj, options.GracePeriodSeconds))
	return true
}
