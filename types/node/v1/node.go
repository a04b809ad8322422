// Package v1 names the types of k8s.io/api/node/v1, which have no defaults.
package v1

import nodev1 "k8s.io/api/node/v1"

// RuntimeClass and its parts.
type (
	RuntimeClass = nodev1.RuntimeClass
	Overhead     = nodev1.Overhead
	Scheduling   = nodev1.Scheduling
)
