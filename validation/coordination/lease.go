// Package coordination holds the rules of the coordination.k8s.io group. Run one
// with [validation.Check], or all of a kind's through its strategy.
package coordination

import (
	"strings"

	"github.com/blang/semver/v4"
	coordinationv1 "k8s.io/api/coordination/v1"
	coordinationv1beta1 "k8s.io/api/coordination/v1beta1"

	. "github.com/kubevet/kubevet/validation"
)

// Lease checks a Lease.
func Lease(c Cursor, lease *coordinationv1.Lease) {
	if c.Creating() {
		ObjectName(c, &lease.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &lease.Spec
	if spec.LeaseDurationSeconds != nil {
		AtLeast(c.Field("leaseDurationSeconds"), *spec.LeaseDurationSeconds, 1)
	}
	NonNegativeIfSet(c.Field("leaseTransitions"), spec.LeaseTransitions)
	if spec.Strategy != nil {
		electionStrategy(c.Field("strategy"), *spec.Strategy)
	}
	if spec.PreferredHolder != nil && *spec.PreferredHolder != "" && (spec.Strategy == nil || *spec.Strategy == "") {
		c.Field("preferredHolder").Forbidden("lease.preferredHolder", "only a lease with a strategy has a preferred holder")
	}
}

// LeaseCandidate checks a LeaseCandidate.
func LeaseCandidate(c Cursor, candidate *coordinationv1beta1.LeaseCandidate) {
	if c.Creating() {
		ObjectName(c, &candidate.ObjectMeta, ConfigKey)
	}
	c, spec := c.Field("spec"), &candidate.Spec
	Required(c.Field("leaseName"), spec.LeaseName)
	Required(c.Field("binaryVersion"), spec.BinaryVersion)
	binary, emulated := version(c.Field("binaryVersion"), spec.BinaryVersion), version(c.Field("emulationVersion"), spec.EmulationVersion)
	if spec.BinaryVersion != "" && spec.EmulationVersion != "" && binary.LT(emulated) {
		c.Field("binaryVersion").Invalid("leaseCandidate.versionOrder", spec.BinaryVersion, "a binary cannot emulate the later version %s", spec.EmulationVersion)
	}
	if Required(c.Field("strategy"), spec.Strategy) {
		electionStrategy(c.Field("strategy"), spec.Strategy)
	}
	if spec.Strategy == coordinationv1.OldestEmulationVersion && emulated.EQ(semver.Version{}) {
		c.Field("emulationVersion").Required("leaseCandidate.emulationVersion", "the strategy %s chooses by this version", spec.Strategy)
	}
}

// LeaseCandidateTransition keeps a candidate to its lease.
func LeaseCandidateTransition(c Cursor, candidate, old *coordinationv1beta1.LeaseCandidate) {
	Immutable(c.Field("spec").Field("leaseName"), &candidate.Spec.LeaseName, &old.Spec.LeaseName)
}

// version returns 0.0.0 for a version that is missing or malformed.
func version(c Cursor, text string) semver.Version {
	parsed, err := semver.Parse(text)
	if text != "" && err != nil {
		c.Invalid("leaseCandidate.version", text, `has to be a semantic version such as "1.34.0", with no "v" in front`)
	}
	return parsed
}

// electionStrategy allows Kubernetes' own strategy, and any with a domain.
func electionStrategy(c Cursor, strategy coordinationv1.CoordinatedLeaseStrategy) {
	if c := c.Field("strategy"); strings.Contains(string(strategy), "/") { // the server says it twice
		Is(c, strategy, LabelKey)
	} else {
		OneOf(c, strategy, coordinationv1.OldestEmulationVersion)
	}
}
