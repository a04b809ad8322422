// Package v1 names the types of k8s.io/api/coordination/v1, which have no defaults.
package v1

import coordinationv1 "k8s.io/api/coordination/v1"

// Lease and its spec.
type (
	Lease     = coordinationv1.Lease
	LeaseSpec = coordinationv1.LeaseSpec
)
