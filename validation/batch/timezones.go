package batch

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// timeZoneNames lists, in order, the names in the IANA time zone database that
// Go ships, which is in the public domain. time.LoadLocation would prefer the
// files of the host.
//
//go:generate sh -c "unzip -Z1 $GOROOT/lib/time/zoneinfo.zip | LC_ALL=C sort > timezones.txt"
//go:embed timezones.txt
var timeZoneNames string

var timeZones = sync.OnceValue(func() []string { return strings.Fields(timeZoneNames) })

func isTimeZone(name string) bool {
	_, found := slices.BinarySearch(timeZones(), name)
	return found
}
