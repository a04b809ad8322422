package batch

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestTimeZonesAreInOrderAndKnownToGo(t *testing.T) {
	if !slices.IsSorted(timeZones()) || len(timeZones()) < 500 {
		t.Errorf("want the whole database in order, got %d names", len(timeZones()))
	}
	for _, name := range timeZones() {
		if _, err := time.LoadLocation(name); err != nil {
			t.Error(err)
		}
	}
}

func TestFilesOfTheHostAreNoTimeZones(t *testing.T) {
	for _, name := range []string{"localtime", "posixrules", "posix/UTC", "right/UTC", "Local", ""} {
		if isTimeZone(name) {
			t.Errorf("%q is taken for a time zone", name)
		}
	}
}
