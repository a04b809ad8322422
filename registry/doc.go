// Package registry says which kinds a cluster knows, and all there is to know about each.
//
// [Define] makes a [Kind] of a Go type of your own and its strategy:
//
//	var Widgets = registry.Define(registry.Definition[Widget]{
//		Resource: GroupVersion.WithResource("widgets"),
//		Strategy: widgetStrategy,
//	})
//
//	cluster, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{Widgets}})
//
// [Builtin] returns the [Registry] of Kubernetes' own kinds, and package crd
// makes a Kind of each CustomResourceDefinition. The layers above treat the three alike.
//
// A Kind has its names, its scope and its versions. A [Version] has the
// strategy that judges a write, the REST [Policy], the fields that a list can
// select by, a [Codec] that decodes, defaults and converts objects, and a
// [Schema] that says how they merge.
//
// A Kind does not depend on a release or on gates, so all clusters share it.
// Whatever does depend on them takes a defaults.Env or a types.API.
package registry
