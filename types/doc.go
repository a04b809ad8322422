// Package types knows the built-in kinds of the supported releases.
//
// A [Kind] is one version of a kind as a Go type, with its defaults and its
// conversions; [NewScheme] gathers them all. A [Resource] is one version of a
// kind as a release serves it. An [API] is all that one server serves, and says
// why it does not serve the rest.
//
// The packages below this one, such as types/core/v1, hold each version's
// defaults, conversions and helpers.
package types
