package featuregates

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Release is a minor release of Kubernetes. Later releases compare greater.
type Release int

// Releases returns the supported releases, oldest first.
func Releases() []Release {
	releases := make([]Release, 0, Newest-Oldest+1)
	for r := Oldest; r <= Newest; r++ {
		releases = append(releases, r)
	}
	return releases
}

// ParseRelease reads a version such as "1.34", "v1.34.3" or "v1.34.3-gke.100".
// Only the minor release counts. "" and "master" stand for [Newest].
func ParseRelease(version string) (Release, error) {
	version = strings.TrimSpace(version)
	if version == "" || version == "master" {
		return Newest, nil
	}
	numbers := strings.TrimPrefix(version, "v")
	if i := strings.IndexAny(numbers, "-+"); i >= 0 {
		numbers = numbers[:i]
	}
	var parsed []int
	for part := range strings.SplitSeq(numbers, ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			parsed = nil
			break
		}
		parsed = append(parsed, n)
	}
	if len(parsed) != 2 && len(parsed) != 3 {
		return 0, fmt.Errorf("%q is not a Kubernetes version; write it like %s or v%[2]s.0", version, Newest)
	}
	if r := Release(parsed[1]); parsed[0] == 1 && r.supported() {
		return r, nil
	}
	return 0, unsupported(Version{parsed[0], parsed[1]})
}

func unsupported(v Version) error {
	return fmt.Errorf("release %s is not supported; choose one from %s to %s", v, Oldest, Newest)
}

func (r Release) supported() bool { return Oldest <= r && r <= Newest }

// Minor returns the minor version: 34 for 1.34.
func (r Release) Minor() int { return int(r) }

// Version returns the release as a major and a minor number.
func (r Release) Version() Version { return Version{1, int(r)} }

// String returns the release as in "1.34".
func (r Release) String() string { return "1." + strconv.Itoa(int(r)) }

// A Version is a major and minor version, of Kubernetes or of a component of
// your own.
type Version struct{ Major, Minor int }

// String returns the version as in "1.34".
func (v Version) String() string { return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor) }

func (v Version) compare(w Version) int {
	return cmp.Or(cmp.Compare(v.Major, w.Major), cmp.Compare(v.Minor, w.Minor))
}
