// Package dra holds what the rules and the strategies of resource.k8s.io
// both need to know: in which shape an object came, and what identifies a device.
package dra

import (
	"github.com/kubevet/kubevet/featuregates"
)

// SentFlat reports whether the object was sent in the shape from before v1beta2,
// where a request has no "exactly" and a device has its fields under "basic".
func SentFlat(apiVersion string, release featuregates.Release) bool {
	return apiVersion == "resource.k8s.io/v1beta1" || apiVersion == "resource.k8s.io/v1alpha3" || release < featuregates.V1_33
}
