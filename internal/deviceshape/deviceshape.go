// Package deviceshape holds what the rules and the strategies of resource.k8s.io
// both need to know: in which shape an object came, and what identifies a device.
package deviceshape

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

// SentFlat reports whether the object was sent in the shape from before v1beta2,
// where a request has no "exactly" and a device has its fields under "basic".
func SentFlat(c validation.Cursor) bool {
	version := c.Request().APIVersion
	return version == "resource.k8s.io/v1beta1" || version == "resource.k8s.io/v1alpha3" || c.Before(featuregates.V1_33)
}
