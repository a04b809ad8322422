package common

import (
	"strings"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// CSIDriverName checks the name of a CSI driver: a short domain name, in any case.
func CSIDriverName(c Cursor, name string) {
	if Required(c, name) || c.Before(featuregates.V1_35) {
		MaxLength(c, len(name), 63)
		Is(c, name, anyCaseSubdomain)
	}
}

var anyCaseSubdomain = &Format{
	Rule:  "format.driverName",
	Want:  "letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'",
	Valid: func(s string) bool { return DNSSubdomain.Valid(strings.ToLower(s)) },
}
