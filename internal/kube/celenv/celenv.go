// Package celenv says which CEL a release understands.
package celenv

import (
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubevet/kubevet/featuregates"
)

// Compatibility returns the version whose CEL libraries and schema formats a
// release accepts in new input. It is the release before, so that a cluster can
// be rolled back.
func Compatibility(release featuregates.Release) *version.Version {
	return version.MajorMinor(1, uint(release.Minor()-1))
}
