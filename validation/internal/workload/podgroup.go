package workload

import (
	"k8s.io/api/scheduling/v1alpha3"
	"k8s.io/api/scheduling/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// The parts below recur, under several Go types, in the groups of pods of
// scheduling.k8s.io and in a Job.

// Either checks that just one of two fields of a struct is set.
func Either(c Cursor, a string, hasA bool, b string, hasB bool) {
	switch {
	case hasA && hasB:
		c.Invalid("podGroup.either", Omitted, "takes %s or %s, not both", a, b)
	case !hasA && !hasB:
		c.Invalid("podGroup.either", Omitted, "needs %s or %s", a, b)
	}
}

// Topology checks the topology constraints of a group. The cursor is at the list.
func Topology[T v1beta1.TopologyConstraint | v1alpha3.TopologyConstraint](c Cursor, constraints []T) {
	if !MaxItems(c, len(constraints), 1) {
		return
	}
	for i := range constraints {
		RequiredAs(c.Index(i).Field("key"), v1beta1.TopologyConstraint(constraints[i]).Key, LabelKey)
	}
}

// MaxGroupClaims is how many resource claims a group of pods can share.
const MaxGroupClaims = 4

// GroupClaims checks the resource claims that a group shares. The cursor is at the list.
func GroupClaims[T v1beta1.PodGroupResourceClaim | v1alpha3.WorkloadPodGroupResourceClaim](c Cursor, claims []T) {
	if !MaxItems(c, len(claims), MaxGroupClaims) {
		return
	}
	var names Seen[string]
	for i := range claims {
		c, claim := c.Index(i), v1beta1.PodGroupResourceClaim(claims[i])
		names.Unique(c, claim.Name)
		RequiredAs(c.Field("name"), claim.Name, DNSLabel)
		Either(c, "resourceClaimName", claim.ResourceClaimName != nil, "resourceClaimTemplateName", claim.ResourceClaimTemplateName != nil)
		IsIfSet(c.Field("resourceClaimName"), claim.ResourceClaimName, DNSSubdomain)
		IsIfSet(c.Field("resourceClaimTemplateName"), claim.ResourceClaimTemplateName, DNSSubdomain)
	}
}

// GroupClaimsTransition checks that an update leaves those claims alone.
func GroupClaimsTransition[T any](c Cursor, claims, old *[]T) {
	if !Immutable(c, claims, old) {
		MaxItems(c, len(*claims), MaxGroupClaims)
	}
}

// SamePresence checks that an update neither sets nor clears a field, and
// reports whether it is set both before and after.
func SamePresence[T any](c Cursor, value, old *T) bool {
	switch {
	case value != nil && old == nil:
		c.Invalid("podGroup.presence", Omitted, "cannot be added to an existing object")
	case value == nil && old != nil:
		c.Invalid("podGroup.presence", Omitted, "cannot be removed")
	}
	return value != nil && old != nil
}

// Frozen refuses a new value in a field that outlived its gate, and reports whether it did.
func Frozen[T any](c Cursor, gate featuregates.Gate, set bool, value, old *T) bool {
	frozen := set && !c.Enabled(gate) && !Equal(value, old)
	if frozen {
		c.Forbidden("podGroup.gateOff", "cannot be changed while the feature gate %s is off", gate)
	}
	return frozen
}
