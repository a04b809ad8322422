// Package coordination holds the strategies of the coordination.k8s.io group.
package coordination

import (
	coordinationv1beta1 "k8s.io/api/coordination/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/coordination/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/coordination"
)

// Lease is the strategy of a Lease.
var Lease = &strategy.Strategy[v1.Lease]{AnyFinalizer: true, Gates: leaseGates, Rules: rules.Lease}

// LeaseCandidate is the strategy of a LeaseCandidate.
var LeaseCandidate = &strategy.Strategy[coordinationv1beta1.LeaseCandidate]{
	AnyFinalizer: true,
	Rules:        rules.LeaseCandidate,
	Transition:   rules.LeaseCandidateTransition,
}

func leaseGates(c Cursor, lease *v1.Lease) {
	c, spec := c.Field("spec"), &lease.Spec
	Gated(c.Field("strategy").Scope("strategy"), featuregates.CoordinatedLeaderElection, &spec.Strategy)
	Gated(c.Field("preferredHolder").Scope("holder"), featuregates.CoordinatedLeaderElection, &spec.PreferredHolder)
}
