// Package deviceshape tells the two shapes of resource.k8s.io apart. Since
// v1beta2 a request has its fields under "exactly" and a device has its own at
// the top. Before, a request had them at the top, and a device under "basic".
package deviceshape

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

// SentFlat reports whether the object was sent in the older shape.
func SentFlat(c validation.Cursor) bool {
	version := c.Request().APIVersion
	return version == "resource.k8s.io/v1beta1" || version == "resource.k8s.io/v1alpha3" || c.Before(featuregates.V1_33)
}
