// Package registry says which kinds a cluster knows, and all there is to know about each.
//
// A [Kind] has its names, its scope and its versions. A [Version] has the
// strategy that judges a write, the REST [Policy], the fields that a list can
// select by, a [Codec] that decodes, defaults and converts objects, and a
// [Schema] that says how they merge.
//
// [Builtin] returns the [Registry] of Kubernetes' own kinds, and package crd
// makes a Kind of each CustomResourceDefinition. The layers above treat them
// alike. Most programs never name this package: a kubevet.Cluster has a Registry.
//
// A Kind does not depend on a release or on gates, so all clusters share it.
// Whatever does depend on them takes a defaults.Env or a types.API.
package registry
