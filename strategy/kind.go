package strategy

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	"github.com/kubevet/kubevet/validation"
)

// A Kind is a [Strategy] whose type is only known at run time. Every object
// given to it must be of the type that New returns.
type Kind interface {
	// New returns an empty object of the kind.
	New() runtime.Object
	// Namespaced reports whether objects of the kind belong to a namespace.
	Namespaced() bool
	// Write is [Strategy.Update], or [Strategy.Create] if old is nil, of an
	// object that has the defaults of the version that it was sent in.
	Write(req validation.Request, obj, old runtime.Object) validation.Report
	// Step runs one part of a write by itself. Old is nil on create.
	Step(step Step, req validation.Request, obj, old runtime.Object) validation.Report
	// SubresourceNames returns those of the subresources, "status" and "scale" among them, sorted.
	SubresourceNames() []string
	// ResetFields is [Strategy.ResetFields].
	ResetFields(release featuregates.Release, kind schema.GroupVersionKind, subresource string) *fieldpath.Set
	// Replicas returns the replicas of an object, if its kind has the scale subresource.
	Replicas(obj runtime.Object) (replicas Replicas, ok bool)
}

// New implements [Kind].
func (s *Strategy[T]) New() runtime.Object { return any(new(T)).(runtime.Object) }

// Namespaced implements [Kind].
func (s *Strategy[T]) Namespaced() bool { return !s.ClusterScoped }

// Write implements [Kind].
func (s *Strategy[T]) Write(req validation.Request, obj, old runtime.Object) validation.Report {
	stored, _ := any(old).(*T)
	return validation.Run(req, s.write, any(obj).(*T), stored)
}

// A Step is a part of a write, for a server that calls them one by one.
type Step int

// The steps.
const (
	Preparing      Step = iota // [Strategy.Prepare]
	Checking                   // [Strategy.Check]
	Warning                    // [Strategy.Warn]
	Canonicalizing             // the strategy's Canonicalize, which a subresource skips
	// ListingGates is no part of a write. It reports each gated field that is set
	// as dropped, whether its gate is on or off, and changes nothing.
	ListingGates
)

// Step implements [Kind].
func (s *Strategy[T]) Step(step Step, req validation.Request, obj, old runtime.Object) (report validation.Report) {
	sent := any(obj).(*T)
	stored, _ := any(old).(*T)
	switch {
	case step == Preparing:
		report = s.Prepare(req, sent, stored)
	case step == Checking:
		report = s.Check(req, sent, stored)
	case step == Warning:
		report.Warnings = s.Warn(req, sent, stored)
	case step == Canonicalizing && s.Canonicalize != nil && req.Subresource == "":
		s.Canonicalize(sent)
	case step == ListingGates && s.Gates != nil:
		report = validation.Run(req, func(c validation.Cursor, obj, _ *T) { pass.ListGated(c, s.Gates, obj) }, sent, nil)
	}
	return report
}

// SubresourceNames implements [Kind].
func (s *Strategy[T]) SubresourceNames() []string {
	names := slices.Collect(maps.Keys(s.Subresources))
	if s.Status != nil {
		names = append(names, statusName)
	}
	if s.Scale != nil {
		names = append(names, "scale")
	}
	slices.Sort(names)
	return slices.Compact(names)
}
