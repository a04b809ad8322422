// Package releases says which releases have what: the sets that the generated
// tables are written in, and what old releases have that k8s.io/api has deleted.
package releases

import (
	"math/bits"

	"github.com/kubevet/kubevet/featuregates"
)

// A Set has one bit for each supported release and the newest in the lowest,
// so that a binary literal reads from old to new.
type Set uint32

// All holds every supported release.
const All Set = 1<<(featuregates.Newest-featuregates.Oldest+1) - 1

// Of returns the set of one release, which is empty if it is not supported.
func Of(r featuregates.Release) Set {
	if r < featuregates.Oldest || r > featuregates.Newest {
		return 0
	}
	return 1 << (featuregates.Newest - r)
}

// Has reports whether the set holds a release.
func (s Set) Has(r featuregates.Release) bool { return s&Of(r) != 0 }

// First returns the oldest release of a set that is not empty.
func (s Set) First() featuregates.Release {
	return featuregates.Newest - featuregates.Release(bits.Len32(uint32(s))-1)
}

// Last returns the newest release of a set that is not empty.
func (s Set) Last() featuregates.Release {
	return featuregates.Newest - featuregates.Release(bits.TrailingZeros32(uint32(s)))
}
